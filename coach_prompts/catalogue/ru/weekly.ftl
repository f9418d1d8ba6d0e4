plain = { $text }
moment = { $day }, { $time }

## The schedule

every-monday = по понедельникам
every-tuesday = по вторникам
every-wednesday = по средам
every-thursday = по четвергам
every-friday = по пятницам
every-saturday = по субботам
every-sunday = по воскресеньям
schedule-when = { $day } в { $time }, { $zone }
schedule-offer = Буду писать вам сам **{ $when }**. Перенести: `{ $command } расписание чт 10:00`. Подключите компьютер — и исходные логи останутся на нём.
schedule-offer-no-zone = Буду писать вам сам **{ $when }**. Какой у вас часовой пояс? Когда будет удобно, напишите его город, например `Москва` или `Asia/Almaty`.
schedule-next = Следующее ретро: { $at } ({ $when }).
schedule-paused = Еженедельные ретро на паузе.
schedule-paused-until = Еженедельные ретро на паузе до { $day }, потом они вернутся сами.
zone-set = Ваш часовой пояс теперь { $zone }. Еженедельные ретро на паузе.
schedule-needs-chat = По расписанию ретро приходят только в чате. Здесь запускайте `retrocoach retro`, когда захотите.
schedule-how = День, время и часовой пояс, вместе или по отдельности: `{ $command } расписание пт 16:00 Москва`. Ещё есть `отложить 2д` — отложить, `пропустить` — пропустить, `пауза` — пауза, `возобновить` — возобновить.
schedule-unclear = Не узнаю в «{ $words }» ни день, ни время, ни часовой пояс, поэтому ничего не меняю. Для пояса укажите город, по которому он назван, например Москва или Берлин.
schedule-skipped = Неделю пропускаем, её работа войдёт в следующее ретро. { $text }
paused = Пауза. Первым писать не буду. Вернуть еженедельные ретро: `{ $command } возобновить`.
paused-until = Пауза до { $day }, потом еженедельные ретро вернутся сами. Вернуть их раньше: `{ $command } возобновить`.
snooze-how = Укажите, на сколько: `{ $command } отложить 3ч` или `{ $command } отложить 2д`.
snoozed = Напомню { $at }.
snooze-over = Это ретро вас уже не ждёт, так что откладывать нечего.
reminder = Ретро ждёт, когда у вас найдётся пять минут. Больше напоминать не буду.
ask-to-pause = Три недели подряд мои сообщения остаются без ответа. Пока не ответите, писать не буду. Сделать паузу?
no-fresh-logs = Пора на ретро, но новых логов от вас нет.
no-fresh-logs-how = Пришлите их сюда: как есть или с подключённого компьютера через `retrocoach seal -o week.sealed`. Подключить: `{ $command } подключить`.
no-fresh-logs-paired = Ваш компьютер на связи. Если вы работали, выполните на нём `retrocoach push`: новому проекту нужно ваше согласие.
device-unsynced = От устройства { $name } ничего не было с { $day } Запустите на нём `retrocoach push`; опоздавшие логи войдут в следующее ретро.
unfinished-retro = Ретро за неделю { $week } осталось без заметок. Я ещё могу их составить.

## Buttons that give a command

do- = Начать ретро
do-pair = Подключить компьютер
do-pause = Пауза
do-snooze = { button-snooze }
do-resume = Продолжить
do-skip = Пропустить неделю
do-memory = Память
do-history = История
do-devices = Устройства
button-snooze = Отложить на день
typed-snooze = отложить
button-skip = Пропустить
typed-skip = пропустить

## What is held

status-logs =
    { $sessions ->
        [0] Ваших логов у меня нет.
       *[other]
            У меня { $sessions } { $sessions ->
                [one] ваша сессия
                [few] ваши сессии
               *[many] ваших сессий
            }; срок хранения — { $days } { $days ->
                [one] день
                [few] дня
               *[many] дней
            } с момента получения.
    }{ $fresh ->
        [0] { "" }
       *[other]
            { " " }Следующего ретро { $fresh ->
                [one] ждёт
               *[other] ждут
            } { $fresh } { $fresh ->
                [one] промпт
                [few] промпта
               *[many] промптов
            }.
    }
status-retro-open = Ретро от { $day } ещё открыто.
status-reach = Последние логи пришли { $at } и доходят до { $until }. Более поздней работы у меня пока нет: пришлите её логи сюда или отправьте с компьютера.
status-arrived = Последние логи пришли { $at }.
status-tracking = **Пробуете:** { $text }
status-device = { $name }: последняя отправка — { $at }.
status-device-silent = { $name }: отправок ещё не было.
status-spent = В этом месяце на ваши ретро ушло ${ $usd } при лимите ${ $cap }.
history-open =
    { $number }. **{ $week }**, { $day }: { $prompts } { $prompts ->
        [one] промпт
        [few] промпта
       *[many] промптов
    }, заметок пока нет
history-noted =
    { $number }. **{ $week }**, { $day }: { $prompts } { $prompts ->
        [one] промпт
        [few] промпта
       *[many] промптов
    }, есть заметки
history-skipped =
    { $number }. **{ $week }**, { $day }: { $prompts } { $prompts ->
        [one] промпт
        [few] промпта
       *[many] промптов
    }, пропущено
history-how = Заметки нужного ретро: `{ $command } история 1`.
history-notes = Вот ваши заметки с ретро от { $day }
history-empty = У вас ещё не было ретро. Пришлите сюда логи, и проведём первое.
remove-upload =
    { $number }. { $name }, { $day }: { $sessions } { $sessions ->
        [one] сессия
        [few] сессии
       *[many] сессий
    }
remove-how =
    Проекты: { $projects }
    `{ $command } удалить 1` удалит загрузку, `{ $command } удалить проект НАЗВАНИЕ` — проект, вместе со всеми цитатами. `{ $command } забыть` стирает всё.
remove-nothing = Ваших логов у меня нет. Всё остальное стирает `{ $command } забыть`.
remove-not-found = У меня нет загрузки или проекта «{ $words }».
removed-upload = Удалил { $name } и все цитаты оттуда. То, что я вам уже отправил, останется у вас.
removed-project = Удалил { $name } и все цитаты оттуда. То, что я вам уже отправил, останется у вас. Если подключён компьютер, исключите проект и на нём, иначе придут новые логи.
export-readable = Всё, что я о вас храню, в удобном для чтения виде.
export-whole = То же самое по записям, с настройками и сохранёнными ответами модели.
export-title = Что Retrocoach хранит о вас
export-memory = Память
export-retro = Ретро { $week }
export-logs = Очищенные логи
export-person = Вы:
export-coach = Коуч:

## The home page

home-next = **{ $text }**
home-recommendations = **Что вы пробуете**
home-no-recommendations = Пока ничего. Примите совет на ретро, и он появится здесь.
home-unchecked = • { $text }
home-heard = • { $text } В прошлый раз — **получилось**.
home-partially = • { $text } В прошлый раз — **отчасти**.
home-not_applied = • { $text } В прошлый раз — **не применялось**.
home-settings = **Настройки**
