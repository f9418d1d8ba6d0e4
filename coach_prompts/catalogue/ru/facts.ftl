# Standing facts, and points that are dealt with.

fact-offer = Вы всегда так работаете? Тогда я могу больше не поднимать тему «{ $topic }».
fact-ask-again = **Верно ли я понял?** Вы написали ({ $day }): «{ $text }». Возможно, я счёл это правилом, не спросив вас. Больше не поднимать тему «{ $topic }»?
fact-unscored = Тогда критерий «{ $name }» останется без оценки, и высокой, и низкой.
fact-this-kind = замечания такого рода
fact-kept-here = Больше не буду поднимать тему «{ $topic }» в проекте { $project }. Посмотреть и удалить это правило: `{ $command } память`.
fact-kept-everywhere = Больше не буду поднимать тему «{ $topic }» ни в одном проекте. Посмотреть и удалить это правило: `{ $command } память`.
fact-declined = Хорошо. На следующие ретро это не повлияет.
fact-taken-back = Тему «{ $topic }» я снова могу поднимать.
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

signal-unverified_ship-words = тест тесты тестов тестами проверки
signal-secret_pasted-words = токен ключ пароль секрет отозвал отозван перевыпустил
