"""Common names that are not also a word, product or place. The word beside one counts as a name too."""

from transcripts.patterns import wordlist

GIVEN = wordlist(
    "Aaron Abdul Abigail Adam Aditya Adrian Agnieszka Ahmad Ahmed Aisha Akira Alan Albert Alberto Alejandro "
    "Aleksandr Aleksei Aleksey Alessandro Alex Alexander Alexandra Alexei Alexey Alice Alicia Alina Alison "
    "Amanda Amelia Amir Amit Amy Ana Ananya Anastasia Anders Andre Andrea Andreas Andrei Andrew Andrey Andy "
    "Angela Anil Anita Anja Ann Anna Anne Anthony Anton Antonio Arjun Artem Arthur Ashley Astrid Barbara Ben "
    "Benjamin Beth Betty Bob Boris Brandon Brenda Brian Bruce Bruno Caleb Camila Camille Carl Carla Carlos "
    "Carmen Carol Caroline Catherine Charles Charlie Chiara Chloe Chris Christian Christina Christine "
    "Christopher Claire Clara Claudia Colin Connor Craig Cynthia Dan Dana Daniel Daniela Daria Dave David "
    "Deborah Deepak Denis Dennis Derek Diana Diane Diego Dmitri Dmitrii Dmitry Donald Donna Dorothy Douglas "
    "Dylan Eduardo Edward Ekaterina Eleanor Elena Elijah Elizabeth Ella Ellen Emil Emily Emma Eric Erik Erin "
    "Ethan Eugene Eva Evan Evelyn Evgeny Fatima Felipe Felix Fernando Fiona Florian Francesca Francesco "
    "Francisco Fred Gabriel Gabriela Gary George Giovanni Giulia Giuseppe Greg Gregory Greta Hana Hannah "
    "Hans Harold Harry Hassan Heather Helen Helena Henrik Henry Hiroshi Ian Ibrahim Igor Ilya Ines Ingrid "
    "Irina Isaac Isabel Isabella Ivan Jacob Jake Jakub James Jamie Jane Janet Jason Javier Jeff Jeffrey "
    "Jennifer Jenny Jeremy Jerry Jessica Jim Joan Joanna Joao Joe Johan Johannes John Jon Jonas Jonathan "
    "Jorge Jose Joseph Josh Joshua Juan Judith Julian Julie Justin Karen Karl Katarzyna Kate Katherine "
    "Kathleen Katie Keith Kelly Kenji Kenneth Kevin Kimberly Kirill Klaus Konstantin Krzysztof Kyle Larry "
    "Lars Laura Lauren Layla Leah Lena Leo Leon Liam Linda Lisa Lorenzo Louis Louise Luca Lucas Lucia Lucy "
    "Luis Lukas Luke Magnus Manuel Marc Marco Marcus Marek Margaret Maria Marie Marina Mario Markus Marta "
    "Martha Martin Mary Mateo Matt Matteo Matthew Matthias Maxim Megan Mehmet Mei Melissa Mia Michael Michal "
    "Michelle Miguel Mikhail Mike Mohamed Mohammad Mohammed Monica Muhammad Mustafa Nadia Nancy Naomi "
    "Natalia Natalie Natasha Nathan Neha Neil Nicholas Nicolas Nicole Nikhil Nikita Nikolai Nina Noah Nora "
    "Oksana Oleg Olena Olga Oliver Olivia Omar Oscar Owen Pablo Pamela Paolo Patricia Patrick Paul Paula "
    "Pavel Pedro Peter Petra Philip Philippe Pierre Piotr Polina Pooja Priya Rachel Rafael Rahul Raj Rajesh "
    "Ravi Raymond Rebecca Ricardo Richard Robert Roberto Roger Rohan Ronald Ruth Ryan Samantha Samuel Sandra "
    "Sanjay Sara Sarah Scott Sean Sebastian Sergei Sergey Sergio Sharon Simon Simone Sofia Sophia Sophie "
    "Stefan Stephanie Stephen Steve Steven Sunil Susan Sven Svetlana Takashi Tanya Tatiana Teresa Thomas Tim "
    "Timothy Timur Tina Tobias Todd Tomas Tomasz Tony Tyler Valentina Vanessa Vera Victor Vijay Vikram "
    "Viktor Vincent Vladimir Walter Wei William Yuki Yulia Yuri Yusuf Zachary Zoe "
    # Also words, but seldom before another capital.
    "Frank Jack Julia Nick Sam Tom"
)

SURNAMES = wordlist(
    "Adams Ali Allen Alvarez Andersen Anderson Andersson Bailey Bauer Becker Bennett Bernard Bianchi Brooks "
    "Campbell Carter Castillo Chen Choi Clark Cohen Collins Costa Cruz Davies Davis Diaz Dubois Dupont "
    "Edwards Evans Fernandez Ferreira Fischer Flores Gallagher Garcia Gomez Gonzalez Gupta Hansen Harris "
    "Hernandez Hoffmann Huang Hughes Ivanov Ivanova Jackson Jensen Johansson Johnson Jones Kaur Khan Kim "
    "Kowalski Kumar Larsen Lee Lewis Li Liu Lopez Martinez Mehta Meyer Miller Mitchell Moore Morales Morris "
    "Mueller Murphy Müller Nakamura Nelson Nguyen Nielsen Novak Nowak O'Brien O'Connor Okafor Ortiz Patel "
    "Perez Peterson Petrov Petrova Phillips Ramirez Reddy Reyes Rivera Roberts Robinson Rodriguez Rogers "
    "Rossi Sanchez Santos Sato Schmidt Schneider Shah Sharma Silva Singh Smirnov Smith Stewart Sullivan "
    "Suzuki Tanaka Taylor Thompson Torres Tran Turner Wagner Walsh Wang Watanabe Weber Williams Wilson Wong "
    "Wright Wu Yamamoto Yang Yilmaz Zhang Zhao Zhou"
)

# Without the ending that changes with the case.
RUSSIAN_STEMS = wordlist(
    "Александр Алексе Ален Алён Алин Алис Алл Анастаси Анатоли Андре Анн Антон Аркади Арсени Артем Артём "
    "Артур Богдан Борис Вадим Валентин Валери Варвар Васили Вер Вероник Виктор Виктори Витали Владимир "
    "Владислав Вячеслав Галин Геннади Георги Глеб Григори Даниил Данил Дарь Денис Диан Дим Дмитри Евгени "
    "Егор Екатерин Елен Елизавет Иван Игор Иль Инн Ирин Карин Кат Кирилл Константин Кристин Ксени Ларис "
    "Лен Леонид Людмил Максим Маргарит Мари Марин Марк Матве Маш Михаил Миш Надежд Наст Натали Наталь Наташ "
    "Никит Никола Нин Оксан Олег Ольг Павел Павл Петр Пётр Полин Роман Руслан Саш Светлан Семен Семён Серге "
    "Софи Софь Станислав Степан Тамар Татьян Тимофе Тимур Федор Фёдор Эдуард Юли Юри Ян Ярослав"
)
