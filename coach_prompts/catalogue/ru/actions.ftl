# The texts of entries in the table of actions. handlers/core/entry.py says what each is for.

about-retro = Начать ретро
example-retro = ретро 14

about-week = Куда ушла неделя
example-week = неделя

about-history = Прошлые ретро и заметки
example-history = история 1

about-report = Отчёт о вашем прогрессе
example-report = отчёт

about-snooze = Отложить ретро
example-snooze = отложить 2d

about-skip = Пропустить одну неделю
example-skip = пропустить

about-pause = Остановить еженедельные ретро
example-pause = пауза 2027-01-11

about-resume = Вернуть еженедельные ретро
example-resume = возобновить

about-schedule = День и время ретро
example-schedule = расписание чт 16:00 Москва

about-status = Когда ретро и кто что видел
example-status = статус

about-memory = Что я о вас помню
example-memory = память

about-export = Скачать все свои данные
example-export = выгрузить

about-remove = Удалить загрузку или проект
example-remove = удалить проект shop-api

about-forget = Стереть все свои данные
example-forget = забыть

about-trajectory = Как менялись ваши оценки
example-trajectory = динамика месяцы

about-period = Назвать спринт для оценок
example-period = период Спринт 12 2027-01-04 2027-01-15

about-mute = Не поднимать один критерий
example-mute = отключить проверка

about-unmute = Вернуть критерий
example-unmute = включить проверка

about-directness = Тон: мягко, прямо или резко
example-directness = тон мягко

about-language = Выбрать язык
example-language = язык en

about-lessons = Правила против повторных ошибок
example-lessons = уроки

about-lessons-drop-files = Удалить мои файлы инструкций
example-lessons-drop-files = уроки удалить файлы

about-pr = Ретро по пул-реквесту
example-pr = пр https://github.com/acme/shop/pull/7

about-github = Привязать GitHub
example-github = гитхаб LOGIN

about-github-unlink = Отвязать GitHub
example-github-unlink = гитхаб отвязать

about-retry = Повторить то, что не удалось
example-retry = повторить

about-start = С чего начать
example-start = старт

about-help = Что я умею
example-help = помощь

about-memory-delete = Удалить запись из памяти
example-memory-delete = память удалить 2

about-notes = Закончить и получить заметки
example-notes = заметки

about-scores = Ваши оценки
example-scores = оценки

about-advice = Посмотреть и принять советы
example-advice = советы

about-more = Что ещё я заметил
example-more = ещё

about-show = На чём основан пункт
example-show = показать 1

about-right = Отметить пункт как верный
example-right = верно 1

about-wrong = Снять пункт как неверный
example-wrong = неверно 1 тесты шли в CI

about-deliberate = Больше не поднимать: так задумано
example-deliberate = намеренно 1 это прототип

about-accept = Принять совет
example-accept = принять 1

about-decline = Отклонить совет
example-decline = отклонить 1

about-priority = Задать приоритет на неделю
example-priority = приоритет выгрузка счетов

about-dispute = Оспорить пункт у преподавателя
example-dispute = оспорить 1 тесты были

about-faq = Ответы на частые вопросы
example-faq = вопросы

about-privacy = Кто что видит
example-privacy = приватность

about-model = Куда уходят данные
example-model = модель

about-tips = Общие приёмы работы с агентом
example-tips = приёмы
about-glossary = Что такое промпт, сессия или дифф
example-glossary = словарь
about-cost = Сколько это стоит
example-cost = стоимость

about-agents = Каких агентов я понимаю
example-agents = агенты

about-logs = Где логи и как их прислать
example-logs = логи

about-grading = Как ставятся оценки
example-grading = критерии

about-hello = Поздороваться
example-hello = привет

about-thanks = Поблагодарить
example-thanks = спасибо

about-ok = Принять к сведению
example-ok = ок

about-cancel = Ничего не менять
example-cancel = отмена

