terminal-terms =
    Очищенные логи я храню { $days } { $days ->
        [one] день
        [few] дня
       *[many] дней
    }, а наш разговор и заметки — до команды `retrocoach tell forget`. Всё лежит в { $home } в зашифрованном виде. { $sees }
claude-offer =
    Я нашёл API-ключ Anthropic. С Claude я смогу прочитать все ваши сессии и обсудить их с вами, без него работаю по правилам. Что будет, если согласитесь: { $sees } Один разбор стоит не больше ${ $cap }.
    Напишите `соглашаюсь`, чтобы подключить Claude, или `нет`. Я запомню выбор; RETROCOACH_MODEL важнее него.
claude-code-offer = Я нашёл Claude Code. Через него я смогу прочитать все ваши сессии и обсудить их с вами без API-ключа, без него работаю по правилам. { $sees }
    Напишите `да`, чтобы подключить его, или `нет`. Я запомню выбор; RETROCOACH_MODEL важнее него.
codex-offer = Я нашёл Codex. Через него я смогу прочитать все ваши сессии и обсудить их с вами без API-ключа, без него работаю по правилам. { $sees }
    Напишите `да`, чтобы подключить его, или `нет`. Я запомню выбор; RETROCOACH_MODEL важнее него.
left-open = Ретро остаётся открытым. Чтобы продолжить, запустите ту же команду.
notes-saved = Сохранено в { $path }
notes-not-saved = Не удалось записать в { $folder }: { $why }. Заметки не пропали: освободите место или запустите команду с другим `--notes-dir` и напишите `заметки`.
notes-folder-offer = У вас есть папка { $folder }. Сохранять заметки в неё, когда вы запускаете меня отсюда? В них есть цитаты из ваших промптов, так что учтите, кому доступен репозиторий. `да` или `нет`
notes-folder-hint = Здесь есть папка { $folder }. Чтобы сохранять заметки в неё, добавьте `--notes-dir { $folder }`.
disk-full = Не удаётся записать в { $path }: { $why }. Возможно, диск заполнен. Освободите место и повторите; сохранённое раньше цело.
disk-full-output = Не удаётся записать вывод: { $why }. Возможно, диск заполнен. Освободите место или направьте вывод в другое место и повторите.
disk-full-wait = Не удаётся записать в { $path }: { $why }. Возможно, диск заполнен. Набранное вами не пропало: освободите место и нажмите Enter. Чтобы выйти, напишите `выход`.
line-not-stored = Это не сохранилось, повторите в следующий раз: { $line }
line-stored = Это сохранено, и следующий запуск продолжит отсюда: { $line }
fail-under = Средняя оценка — { $mean }, это ниже { $least }.
fail-under-no-scores = Нет оценок, чтобы сравнить их с { $least }. Для оценок нужны модель (RETROCOACH_MODEL) и достаточно оснований.

## Set-up

setup-bad-setting = Значение { $name } не подходит: { $why }. Исправьте или уберите его.
setup-no-key = В RETROCOACH_MODEL указано claude, но ANTHROPIC_API_KEY не задан. Задайте его или укажите RETROCOACH_MODEL=none.
setup-no-local-url = В RETROCOACH_MODEL указано local, но RETROCOACH_LOCAL_MODEL_URL не задан. Укажите адрес своего сервера, например http://127.0.0.1:8080.
setup-agent-missing = В RETROCOACH_MODEL указано { $model }, но команды `{ $program }` нет в PATH. Установите её и войдите в аккаунт или задайте RETROCOACH_MODEL=none.
setup-agent-not-own = RETROCOACH_MODEL={ $model } использует ваш личный тариф, поэтому годится только для ваших логов на вашем компьютере. Для бота, пул-реквеста или чужих логов задайте `claude` с API-ключом, `local` или `none`.
setup-rubric = Файл rubric.toml в RETROCOACH_PROMPTS_DIR не подходит: { $why }. Начните заново с копии встроенного.
setup-home = Не получается записать в { $path }: { $why }. Укажите в RETROCOACH_HOME свою папку.
setup-database = Не удалось открыть базу данных ({ $why }). Проверьте RETROCOACH_DATABASE_URL или восстановите файл в RETROCOACH_HOME из бэкапа.
setup-older-bot-running = С этой базой ещё работает старая версия Retrocoach, поэтому база не обновлена. Остановите все `retrocoach serve` и повторите. В PostgreSQL убитый процесс считается работающим ещё до минуты.
setup-database-newer = Эта база записана более новой версией Retrocoach. Обновитесь или укажите в RETROCOACH_HOME другую папку.
setup-key-missing = В базе есть данные, а её мастер-ключа { $path } нет. Верните этот файл: без него ничего не прочитать, а создавать новый взамен я не стану. Если он утерян совсем, `retrocoach doctor` подскажет, как начать заново.
setup-key-wrong = { $path } — не тот мастер-ключ, с которым записана эта база. Верните нужный.
setup-key-damaged = { $path } — не мастер-ключ. Верните нужный файл.
setup-no-platform = Не настроен ни один мессенджер. Задайте SLACK_BOT_TOKEN и SLACK_APP_TOKEN либо TELEGRAM_BOT_TOKEN; инструкции — в docs/admin.md.
setup-half-slack = Для Slack нужны и SLACK_BOT_TOKEN, и SLACK_APP_TOKEN. Задайте второй или уберите первый.
setup-listen = Не получается занять адрес { $address } ({ $why }). Укажите в RETROCOACH_LISTEN свободный host:port.
setup-platform = { $why }
setup-already-serving = С { $path } уже работает другой `retrocoach serve`. Сначала остановите его.
setup-profile-in-use = Ретро профиля «{ $profile }» уже идёт в другом терминале. Сначала закончите его там.

## The demo. The replies are those of the sample logs' developer.

demo-week-1 = Пятница, 4 декабря: первое ретро на учебных логах
demo-week-2 = Пятница, 11 декабря: неделю спустя
demo-how-1 = Ответьте сами или нажмите Enter — подставится следующий готовый ответ.
demo-how-2 = Ответьте сами или нажмите Enter, чтобы закончить.
demo-failed = Демо остановлено: один из шагов ретро не удался. Его данные удалены. Проверить настройки: `retrocoach doctor`.
demo-end = Демо закончилось, его данные удалены. То же самое на ваших логах: `retrocoach retro`.
demo-reply-question_left_hanging = верно { $number } Решения так и нет. Ключ до сих пор в репозитории.
demo-reply-unverified_ship = показать { $number }
demo-reply-repeated_instruction = намеренно { $number } Файл правил ведёт другая команда, поэтому пишу это вручную.
demo-priority = приоритет Выпустить пропорциональный перерасчёт в billing
