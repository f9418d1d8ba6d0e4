# Standing facts, and points that are dealt with.

fact-offer = Вы всегда так работаете? Тогда я могу больше не поднимать { $topic }.
fact-ask-again = **Верно ли я понял?** Вы написали ({ $day }): «{ $text }». Возможно, я счёл это правилом, не спросив вас. Больше не поднимать { $topic }?
fact-unscored = Тогда критерий «{ $name }» останется без оценки, и высокой, и низкой.
fact-this-kind = замечания такого рода
fact-topic = тему «{ $name }»
fact-like = темы вроде «{ $title }»
fact-kept-here = Больше не буду поднимать { $topic } в проекте { $project }. Посмотреть и удалить это правило: `{ $command } память`.
fact-kept-everywhere = Больше не буду поднимать { $topic } ни в одном проекте. Посмотреть и удалить это правило: `{ $command } память`.
fact-declined = Хорошо. На следующие ретро это не повлияет.
fact-taken-back = Я снова могу поднимать { $topic }.
fact-none-open = Этот вопрос уже закрыт. `неверно 1 <почему>` снимает пункт, и тогда я спрошу, запомнить ли это.
memory-fact-here = Не поднимаю в проекте { $project } ({ $topic }): { $text }
memory-fact-everywhere = Не поднимаю ни в одном проекте ({ $topic }): { $text }
button-here = Да, в { $project }
button-everywhere = Да, везде
button-once = Только в этот раз
typed-here = запомнить здесь
typed-everywhere = запомнить везде
typed-once = только в этот раз
secret-revoked-ask = Сам секрет уже отозван? Пока вы этого не подтвердите, вопрос остаётся открытым.
button-done = Отозван
typed-done = сделано { $number }
marked-done = Пункт { $label } закрыт. Напоминать не буду.

## Words that suggest a remark is about a signal. They only ever lead to a question.

signal-unverified_ship-words = тест тесты тестов тестами тестах проверки пуш пуша пушем пушил пушить запушил пушнул линтер
signal-secret_pasted-words = токен ключ пароль секрет отозвал отозван перевыпустил
signal-pushback-words = поправлял исправлял правки ограничения
signal-question_left_hanging-words = вопрос ответа
signal-failure_loop-words = кругу цикл зациклился
signal-no_way_back-words = бэкап откат необратимо

## Words by which a sentence is taken to answer a point or a piece of advice. `_` joins a phrase's words.

words-no-subject = агент агента промпт сессия сессии совет пункт замечание покажи неделя недели работа
words-will = буду будем попробую постараюсь начну беру возьму обещаю впредь
words-will-not = не_подходит не_стану
words-trying = попробую совет советы беру возьму
words-admitting = каюсь грешен признаю виноват виновата забыл забыла согласен согласна ну_да
words-taken = принял приняла принятый взял взяла обещал обещала отслеживать следить убери больше_не
words-but = но а
words-leaving-out = не нет кроме
words-no-priority = убери_приоритет убери_мой сними_приоритет удали_приоритет сбрось отмени какой зачем как_поменять как_задать что_дает какой_у какой_мой какой_приоритет как_изменить сбрось_приоритет
words-new-priority = вместо сделай
words-coming = следующее следующую следующей следующий завтра завтрашнее
