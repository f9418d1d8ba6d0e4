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

about-cohort-missing = Кто сдал и кто не сдал
example-cohort-missing = поток должники ИМЯ

about-cohort-remind = Напомнить всем, кто не сдал, или одному
example-cohort-remind = поток напомнить ИМЯ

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

## What a yes will do

will-start-cohort = Создать поток **«{ $name }»**, где вы будете наставником.{ $pauses ->
        [0] {""}
       *[other] {" "}Ваши личные ретро, которыми вы не пользовались, встанут на паузу; вернуть: `возобновить`.
    } Если нужно другое название, откажитесь и напишите его в кавычках.
will-start-team = Создать команду **«{ $name }»**, где вы будете руководителем. Назначить другого я не могу: приглашение для ещё одного руководителя потом даст `{ $command } команда пригласить наставника`.
will-leave-led = Выйти из группы **«{ $name }»**, которую вы ведёте. Если больше её никто не ведёт, она закроется для всех. Я спрошу ещё раз.
will-close = Закрыть группу **«{ $name }»** для всех и удалить её сводки и сданные работы. Я спрошу ещё раз.
will-invite-anew = Выдать вам новое приглашение в **«{ $name }»**, чтобы вы его переслали. Прежние приглашения для участников перестанут работать, в том числе в чате. Кто уже вступил, остаётся.
will-invite-named = Пригласить в **«{ $name }»**: { $people }. Вступать или нет, каждый решит сам.
will-invite-reviewer = Пригласить ещё одного человека вести **«{ $name }»**. Он увидит там всё, что видите вы.
will-end-invitations = Отозвать все приглашения в **«{ $name }»**, в том числе в чате. Кто уже вступил, остаётся.
will-share = Опубликовать кнопку «Вступить» в чате команды **«{ $name }»**. Нажать её сможет любой его участник.
will-set-deadline-new = Добавить **{ $period }** в поток «{ $name }», срок — **{ $due }**. Я объявлю об этом группе.{ $assignment }
will-set-deadline-later = Перенести срок (**{ $period }**) для всего потока «{ $name }»: было { $old }, станет **{ $due }**. Я объявлю об этом группе.{ $assignment }
will-set-deadline-earlier = Перенести срок (**{ $period }**) на более ранний для всего потока «{ $name }»: было { $old }, станет **{ $due }**. Я объявлю об этом группе.{ $assignment }
will-set-assignment = Принимать **{ $period }** до { $due }.{ $assignment }
will-have-assignment = {" "}Задание: { $text }
will-extend = Продлить срок ({ $period }): **{ $student }**, до **{ $due }**. Я сообщу только этому студенту, у остальных срок прежний.
will-remind = Напомнить о сроке (**{ $period }**) в личных сообщениях: { $names }. Тем, кто уже сдал, не напоминаю.
will-review = Завершить **{ $period }** сейчас и подготовить разборы; сдано работ: { $done } из { $total }. Остальные смогут сдать, пока вы не опубликуете итоги. Без вашего утверждения ни один разбор не уйдёт.
will-review-again = Подготовить недостающие разборы (**{ $period }**). Сдано работ: { $done } из { $total }.
will-set-sprints = Выпускать сводку команды **«{ $name }»** { $weeks ->
        [0] раз в месяц
        [1] раз в неделю (отсчёт — с { $day })
       *[other] раз в { $weeks } недели (отсчёт — с { $day })
    }. Если частота изменится, я сообщу участникам.
will-write = Отправить преподавателю потока «{ $name }» от вашего имени: «{ $text }»
will-keep-private = Не сдавать ожидающие логи, а провести по ним ретро, которое увидите только вы. Чтобы сдать их позже, пришлите их снова.
