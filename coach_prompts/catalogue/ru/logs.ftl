## Why a file was skipped

skipped-missing = Такого файла или папки нет. Проверьте путь.
skipped-unreadable = Файл не открывается. Проверьте права на чтение.
skipped-empty = Файл пуст. Выберите лог, в котором есть разговор.
skipped-picture = Это картинка, а мне нужен сам лог — файл с вашего компьютера. В Claude Code его сохранит команда /export. Готовые логи Claude Code лежат в ~/.claude/projects/, а Codex — в ~/.codex/sessions/.
skipped-task-requests = Это то, что Cline, Roo Code или Kilo отправлял своей модели. Я читаю ui_messages.json из той же папки.
skipped-unknown-format = Формат мне незнаком. Подойдёт лог Claude Code, Codex, Cursor, Gemini CLI, Copilot, OpenCode, Cline, Roo Code, Kilo, Pi, Antigravity, Aider, Qwen Code, Kiro, Droid, Amp, Windsurf или SpecStory либо текст из терминала Claude Code.
skipped-newer-extract = Это выгрузка из более новой версии Retrocoach. Обновите Retrocoach здесь или возьмите сами логи.
skipped-no-prompts = В файле нет набранных вами промптов. Если вы писали в этой сессии, возможно, у агента изменился формат: обновите Retrocoach.
skipped-automated = Это сессия субагента или скрипта, ваших промптов в ней нет. Возьмите лог сессии, в которой писали вы сами.
skipped-damaged = Файл повреждён или обрывается. Скопируйте его заново, а архив пересоберите в обычный zip или tar.gz.
skipped-encrypted = Архив защищён паролем. Упакуйте его без пароля.
skipped-too-large = Файл слишком большой: предел — { $upload } МБ для загрузки, { $document } МБ для одного документа JSON и { $text } МБ для текста. Разбейте его или сделайте выгрузку поменьше: `retrocoach extract --days 14 --format json`.
skipped-too-dense =
    Превышен предел: { $kept } МБ переписки или { $values } { $values ->
        [one] значение
        [few] значения
       *[many] значений
    } в одной записи. Разбейте файл на части.
skipped-unpacks-too-large = После распаковки выходит больше { $unpacked } МБ. Упакуйте меньше логов или распакуйте архив и укажите папку.
skipped-too-many-files =
    В архиве больше { $files } { $files ->
        [one] файла
       *[other] файлов
    }. Упакуйте меньше логов или распакуйте архив и укажите папку.
skipped-too-many-lines =
    В файле больше { $lines } { $lines ->
        [one] строки
       *[other] строк
    }. Разбейте его на части.
skipped-line-too-long = В файле есть строка длиннее { $line } МБ. Удалите её и повторите.
skipped-nested-too-deep = Слишком глубокая вложенность архивов или данных. Сложите сами логи в один архив.

## Finding and reading logs in the terminal

logs-reading = Читаю логи: { $done } из { $total }
logs-skipped = Файл { $file } пропущен: { $why }
logs-skipped-more = …и ещё { $count } по той же причине. Полный список: `retrocoach extract --format json`.
logs-nothing-readable = Ничего не удалось прочитать.
logs-none-found = Логи агентов не найдены. Я искал в этих папках:
logs-place = { $agent }: { $folder }
logs-none-found-next = Если логи лежат в другом месте, укажите файл или папку: `retrocoach extract PATH`.
logs-none-selected = За выбранный период в этих проектах сессий нет. Попробуйте `--days 30` или `--all` и проверьте название в `--project`.
logs-only-automated = Нашлись только сессии скриптов и субагентов. Посмотреть их: `retrocoach extract --automated`.
logs-unknown-records =
    { $count } { $count ->
        [one] повреждённая или незнакомая запись пропущена
        [few] повреждённые или незнакомые записи пропущены
       *[many] повреждённых или незнакомых записей пропущено
    }.
logs-dropped =
    { $count } { $count ->
        [one] текст пропущен: его
        [few] текста пропущено: их
       *[many] текстов пропущено: их
    } не удалось очистить.
logs-one-period = Задайте период одним способом: `--all`, `--days N` или `--since DATE`. К двум последним можно добавить `--until DATE`.
logs-period-backwards = Дата в `--since` позже, чем в `--until`. Поменяйте их местами.
logs-period-out-of-range = Этот период выходит за пределы календаря. Чтобы взять всё, укажите `--all`.

## The listing that `retrocoach extract` prints

extract-title = Выгрузка
extract-counts =
    { $sessions } { $sessions ->
        [one] сессия
        [few] сессии
       *[many] сессий
    }, { $prompts } { $prompts ->
        [one] промпт
        [few] промпта
       *[many] промптов
    }, { $projects } { $projects ->
        [one] проект
        [few] проекта
       *[many] проектов
    }.
extract-also-holds = Кроме промптов ниже, в выгрузке есть ответы агента ({ $replies }), вызовы инструментов с командами, путями и коротким отрывком каждой ошибки ({ $calls }), названия веток и число токенов. Содержимого файлов и картинок в ней нет. Показать всё: `--full`.
extract-redacted = Заменено заглушками: { $kinds }.
extract-automated = Пропущено сессий скриптов и субагентов: { $count }.
extract-undated = Без даты
extract-session = Сессия { $id }
extract-tokens = токены: { $input } на входе, { $output } на выходе, { $read } из кеша, { $written } в кеш
extract-turn = шаг { $n }
extract-role-human = вы
extract-role-agent = агент
extract-role-tool = инструмент
extract-outcome-ok = успешно
extract-outcome-failed = ошибка
extract-outcome-rejected = отклонён
extract-outcome-interrupted = прерван
extract-outcome-unknown = результат не виден
extract-skipped = Пропущено
