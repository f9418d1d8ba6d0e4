# The texts of entries in the table of actions. handlers/core/entry.py says what each is for.

about-cohort = Ваш поток: сроки и разборы
example-cohort = поток

about-cohort-new = Создать поток
example-cohort-new = поток создать Весенний курс

about-cohort-leave = Выйти из потока
example-cohort-leave = поток выйти

about-cohort-invite = Приглашение для студентов
example-cohort-invite = поток пригласить
about-cohort-invite-end = Отозвать все приглашения в поток
example-cohort-invite-end = поток пригласить отмена

about-cohort-period = Назначить срок сдачи
example-cohort-period = поток срок Модуль 1 2027-01-15 18:00

about-cohort-missing = Кто не сдал
example-cohort-missing = поток должники

about-cohort-remind = Напомнить тем, кто не сдал
example-cohort-remind = поток напомнить

about-cohort-review = Закрыть приём и разобрать
example-cohort-review = поток разобрать

about-cohort-queue = Открыть черновики
example-cohort-queue = поток очередь ИМЯ

about-cohort-all = Утвердить и разослать черновики
example-cohort-all = поток все

about-cohort-publish = Опубликовать итоги
example-cohort-publish = поток опубликовать

about-cohort-report = Отчёт по потоку
example-cohort-report = поток отчёт

about-cohort-remove = Исключить из потока
example-cohort-remove = поток исключить ИМЯ

about-cohort-close = Удалить поток
example-cohort-close = поток удалить

about-team = Ваша команда
example-team = команда

about-team-new = Создать команду
example-team-new = команда создать Платформа

about-team-invite = Приглашение в команду
example-team-invite = команда пригласить @ann
about-team-invite-end = Отозвать все приглашения в команду
example-team-invite-end = команда пригласить отмена

about-team-report = Анонимные итоги команды
example-team-report = команда отчёт

about-team-company = Итоги всех команд
example-team-company = команда компания

about-team-leave = Выйти из команды
example-team-leave = команда выйти

about-invite = Пригласить человека в бота
example-invite = пригласить @ann

about-join = Вступить по коду
example-join = вступить КОД

about-submit = Сдать логи преподавателю
example-submit = сдать

about-private = Оставить логи себе
example-private = себе
