## The report

lessons-heading = Уроки проекта { $project }
lessons-coverage =
    { $sessions } { $sessions ->
        [one] сессия
        [few] сессии
       *[many] сессий
    }, { $prompts } { $prompts ->
        [one] промпт
        [few] промпта
       *[many] промптов
    }
lessons-files = Файлы инструкций: { $files }.
lessons-no-files = В репозитории пока нет файлов инструкций.
lessons-files-unread = Я не смог прочитать файлы инструкций этого проекта, поэтому не знаю, что в них уже есть, и диффов не будет. Выполните в репозитории `retrocoach lessons`, чтобы получить диффы на месте, или `retrocoach lessons --send`, чтобы передать файлы мне.
lessons-files-as-of = Диффы — к файлам проекта { $project } в том виде, в каком вы прислали их { $day }
lessons-some-files-unread = Пропущены ссылки, нечитаемые и слишком большие файлы: { $files }.
lessons-no-model = Разбор без модели. Правила ищут повторы, проверяют файлы инструкций и считают лишние токены.
lessons-untraced =
    Для { $count } { $count ->
        [one] замечания или правки
       *[other] замечаний и правок
    } без ведома агента причина не найдена: для этого нужна модель (RETROCOACH_MODEL).
lessons-gaps = { $trouble } Эти части проверены только правилами: { $parts }.
lessons-routed-by-rules = { $trouble } Место для всех или части уроков выбирали правила, а они не отличают случайность от закономерности.
lessons-dropped =
    Я убрал { $count } { $count ->
        [one] находку, которая не подтвердилась
        [few] находки, которые не подтвердились
       *[many] находок, которые не подтвердились
    } по логам.
lessons-nothing = Причин менять файлы инструкций я не нашёл.
lessons-nothing-by-rules = Правила не нашли повторяющихся указаний, ради которых стоило бы менять файлы инструкций.
lessons-no-action = Без изменений
lesson-repeated-title =
    Одно и то же указание вы дали { $times } { $times ->
        [one] раз
        [few] раза
       *[many] раз
    }
lesson-repeated-what = Указание в промпте живёт не дольше сессии, вот и пришлось его повторять.
lesson-wish-look_only = Если просят только проверить или объяснить, ответь и не меняй файлы.
lesson-wish-simple = Выбирай самое простое решение, которое делает то, о чём просили.
lesson-wish-distinct_tests = Прежде чем добавить тест, поищи тест на то же поведение и дополни его.
lesson-wish-distinct_code = Прежде чем добавить функцию, поищи такую же и используй её.
lesson-rule = **Правило:** { $rule }
lesson-use = **Применение:** { $rule }
lesson-cause = **Причина:** { $cause }
lesson-cause-source_missing = В прочитанных файлах инструкций об этом ничего нет.
lesson-cause-source_unclear = В { $guide } об этом сказано, но неясно.
lesson-cause-drift = Правило записано, но его не выполнили.
lesson-cause-one_off = Разовый случай.
lesson-written = В { $guide } уже сказано:
lesson-goes = **Где закрепить:** { $place }. { $why }
lesson-place-check = проверка в CI
lesson-place-conventions = файл правил
lesson-place-skill = навык агента
lesson-place-template = шаблон постановки
lesson-place-ticket = тикет
lesson-place-file = { $place }, { $path }
lesson-why-check = Проверка упадёт, даже если о правиле все забудут.
lesson-why-conventions = Этот файл агент читает в начале каждой сессии.
lesson-why-skill = Агент загрузит готовый порядок действий, когда понадобится, и не будет изобретать его заново.
lesson-why-template = Тогда ответ появится ещё до начала работы.
lesson-why-ticket = Это касается только одной задачи.
lesson-raised = Урок уже закреплён ({ $place }), но его продолжают нарушать.
lesson-merits = Стоит оформить как навык: { $merits }.
lesson-merit-frequent = задача возникала не раз
lesson-merit-complex = в ней много действий
lesson-merit-brittle = по пути случилась ошибка
lesson-theme = Тема: { $theme }
lesson-user-level = Этот файл лежит вне репозитория, а такие я не меняю. Внесите правку вручную или примените дифф из домашней папки.
lesson-no-diff-files_unread = Диффа нет: файлы не прочитаны.
lesson-no-diff-already_written = Диффа нет: записывать это второй раз бесполезно. Если правило тогда уже было, проверяйте его командой или уточните, когда оно действует.
lesson-no-diff-bad_path = Диффа нет: предложенный файл урокам менять нельзя.
lesson-no-diff-bad_anchor = Диффа нет: нужных строк в файле нет или они встречаются несколько раз.
lesson-no-diff-bad_edit = Диффа нет: предложенный текст слишком длинный или сломал бы файл.
lesson-no-diff-private = Диффа нет: в него попало бы то, что убирает очистка. Внесите правку вручную.
lesson-no-diff-no_edit = Диффа нет: готовой к применению правки у меня не получилось.
lesson-no-diff-landed = С тех пор этот урок уже закреплён.
lesson-no-diff-no_skill = Получилось хорошо, но оформлять это как навык пока рано.

## Token waste

waste-heading = Лишние токены
waste-usage =
    Расход записан в { $sessions } { $sessions ->
        [one] сессии
       *[other] сессиях
    }. Токены: { $tokens }.
waste-tokens = { $fresh } новых на входе, { $cached } из кеша и { $output } на выходе
waste-no-usage = В этих логах расход токенов не записан.
waste-none = Я не нашёл ни повторного чтения, ни огромного вывода, ни хождения по кругу, ни работы после сжатия контекста.
waste-more =
    Ещё { $count } { $count ->
        [one] случай
        [few] случая
       *[many] случаев
    } покажет `retrocoach lessons --format json`.
waste-reread = **Повторное чтение без изменений:** { $subject }, ещё { $times } { $times ->
        [one] раз
        [few] раза
       *[many] раз
    }, в логе около { $characters } { $characters ->
        [one] символа
       *[other] символов
    }.
waste-reread-remedy = Скажите агенту, какая часть нужна, или внесите в файл правил то, что он всё время ищет.
waste-huge_read = **Большой файл:** { $subject }, в логе около { $characters } { $characters ->
        [one] символа
       *[other] символов
    }{ $times ->
        [1] { "" }
       *[other]
            { " " }за { $times } { $times ->
                [one] чтение
                [few] чтения
               *[many] чтений
            }
    }.
waste-huge_read-remedy = Назовите в промпте функцию, чтобы агент читал только нужные строки. Если файл нужен часто, его стоит разбить.
waste-huge_output = **Большой вывод:** { $subject }, в логе около { $characters } { $characters ->
        [one] символа
       *[other] символов
    }{ $times ->
        [1] { "" }
       *[other]
            { " " }за { $times } { $times ->
                [one] запуск
                [few] запуска
               *[many] запусков
            }
    }.
waste-huge_output-remedy = Пусть агент запрашивает меньше: сужает поиск или диапазон, включает тихий режим либо пишет вывод в файл и читает только конец.
waste-huge_output-remedy-hook = Сам Git здесь выводит мало, так что дело, скорее всего, в хуке. Пусть хук печатает только ошибки.
waste-loop = **Хождение по кругу:** { $subject } — одна и та же ошибка { $times } { $times ->
        [one] раз
        [few] раза
       *[many] раз
    }, в логе около { $characters } { $characters ->
        [one] символа
       *[other] символов
    } вывода.
waste-loop-remedy = После второй одинаковой ошибки остановите агента: пусть назовёт причину, прежде чем править дальше.
waste-compaction = **После сжатия контекста:** ещё { $times } { $times ->
        [one] промпт
        [few] промпта
       *[many] промптов
    } в той же сессии{ $tokens }.
waste-compaction-used = ; токены: { $tokens }
waste-compaction-remedy = Не всё это потрачено зря, но агент работал по краткому пересказу. Пусть он запишет состояние дел в файл, а следующую задачу начните в новой сессии.

## The ledger

ledger-heading = Помогли ли уроки?
ledger-empty = Закреплённых уроков пока нет. Когда появятся, я сравню, как часто их темы возникали до и после.
ledger-line = **{ $theme }** ({ $place }, с { $day }). { $trend } До: { $before }. После: { $after }.
ledger-short = **Урок: { $theme }.** { $trend } До того как его закрепили, тема возникала в { $before }, после — в { $after }.
ledger-unmeasured = **{ $theme }** ({ $place }, с { $day }). Судить рано: темы нет ни в одной сессии или пул-реквесте, у которых есть дата и которые прочитаны целиком.
ledger-count-session =
    { $hits } из { $total } { $total ->
        [one] сессии
       *[other] сессий
    }
ledger-count-pull_request =
    { $hits } из { $total } { $total ->
        [one] пул-реквеста
       *[other] пул-реквестов
    }
ledger-rate = { $count } ({ $percent }%, 95-процентный интервал { $low }–{ $high }%)
ledger-no-rate = нет данных
ledger-trend-too_early = Судить рано.
ledger-trend-dropped = Встречается реже.
ledger-trend-persists = Нарушения продолжаются.
ledger-trend-unclear = Если снижение и есть, оно в пределах случайности.
ledger-raise = Как закрепить его надёжнее, подскажет `{ $command } уроки`.
ledger-landed = Записал: урок «{ $theme }» закреплён. Теперь буду считать, как часто тема возвращается.
ledger-undo-how = Отменить: `{ $command } уроки отменить { $theme }`.
ledger-undone = Отменил: урок «{ $theme }» не закреплён. Файлы я не менял.
ledger-undone-last = Отменил: урок «{ $theme }» снова считается с прежней даты ({ $day }). Файлы я не менял.
ledger-undo-which = Я ничего не отменил. Назовите один из закреплённых уроков: { $themes }.
ledger-not-counted = Хорошо. Я считаю только ошибки, так что здесь измерять нечего.
ledger-doubtful =
    После закрепления в { $count } { $count ->
        [one] случае
       *[other] случаях
    } находка не прошла проверку цитат. Возможно, это была та же ошибка.
ledger-uncounted = { $trouble } Поэтому не все эти сессии учтены в подсчёте по урокам. Дочитать их: `{ $command } уроки`.
ledger-waiting = Предложено, но ещё не закреплено: { $themes }.
ledger-unknown = Изменения с таким номером или темой я не предлагал: { $words }. Сначала запросите уроки и выберите из них.

## In chat

lessons-no-logs = Уроки извлекать не из чего: ваших логов у меня нет.
lessons-no-project = Логов проекта { $words } у меня нет. Есть такие: { $projects }.
lessons-help = `{ $command } уроки` ищет уроки во всех ваших логах, `уроки ПРОЕКТ` — в одном проекте. `уроки внедрено 1` отмечает, что вы внесли изменение, `уроки отменить 1` снимает отметку, `уроки журнал` показывает, помогло ли оно, `уроки строки` ищет строки из принятых советов, а `уроки удалить файлы` удаляет присланные файлы инструкций.
lessons-brief = **{ $number }. { $title }** { $rule } Где закрепить: { $place }.
lessons-report = Отчёт с основаниями и всем остальным, что я нашёл.
lessons-landed-how = Когда внесёте изменение, напишите `{ $command } уроки внедрено 1`, и я прослежу, помогло ли оно.
lessons-landed-how-by-theme = Когда внесёте первое изменение, напишите `{ $command } уроки внедрено { $theme }`, и я прослежу, помогло ли оно. Тема каждого урока указана в отчёте.
lessons-files-dropped = Ваших файлов инструкций у меня больше нет.
lessons-files-received =
    Ваш компьютер прислал файлы инструкций проекта { $project }. `{ $command } уроки` будет учитывать их { $days } { $days ->
        [one] день
        [few] дня
       *[many] дней
    }.

## In the terminal

lessons-other-projects = Пропущены проекты не из этого репозитория: { $projects }. Выбрать другой: `--project NAME`.
lessons-not-this-repository = Среди этих сессий нет проекта { $name }. Есть такие: { $projects }. Укажите нужную папку через `--repo DIR` или проект через `--project NAME`.
lessons-taken-as-this = Сессий проекта { $name } нет, поэтому отношу к этому репозиторию все: { $projects }.
lessons-home-folder = Это домашняя папка, а не репозиторий. Выполните команду в репозитории или укажите его через `--repo DIR`.
lessons-no-patch = Диффов нет, поэтому патч пуст. Почему — скажет отчёт без `--format patch`.
lessons-apply-ask = Применить урок { $number } к { $path }? [y/N]
lessons-applied = Файл { $path } записан.
lessons-refused-changed = Не применено: файл { $path } изменился после чтения. Повторите команду, чтобы получить новый дифф.
lessons-refused-outside = Не применено: { $path } — ссылка или лежит вне репозитория.
lessons-refused-overlap = После предыдущих изменений урок { $number } уже не ложится на { $path }. Внесите их и повторите команду.
lessons-refused-fault = Не применено: не удалось записать { $path } ({ $why }).
lessons-by-hand = Если внесёте изменение сами, начните отсчёт командой `retrocoach lessons --landed THEME`.
lessons-save-ask = Сохранить отчёт в { $path }? [y/N]
lessons-saved = Отчёт сохранён в { $path }.
lessons-not-saved = Не удалось сохранить отчёт в { $path } ({ $why }). Выберите другое имя: `--save FILE`.
lessons-send-preview = Эти файлы инструкций проекта { $project } после очистки и шифрования уйдут аккаунту { $account } в { $platform }, где их сможет прочитать модель бота:
lessons-send-file =
    { "  " }{ $path }, { $characters } { $characters ->
        [one] символ
        [few] символа
       *[many] символов
    }
lessons-send-ask = Отправить их один раз? [y/N или show — посмотреть, в каком виде они уйдут]
lessons-send-too-large = Файлы инструкций занимают больше { $most } МБ, поэтому ничего не отправлено. `retrocoach lessons` прочитает их здесь.
lessons-send-declined = Ничего не отправлено.
lessons-sent = Отправлено. Теперь `/retro уроки` их учитывает. Когда файлы изменятся, отправьте их снова.

## Chores

lesson-chore-title = Вы повторяли одну и ту же просьбу, случаев: { $times }
lesson-chore-what = Сессий, где она была: { $sessions }.
lesson-why-chore = Останется набрать только имя навыка после / в Claude Code или $ в Codex, а формулировка будет храниться в одном месте.
lesson-no-diff-has_skill = В репозитории уже есть такой навык. Наберите его имя после / в Claude Code или $ в Codex.
skill-arguments = Примени это к тому, что я укажу после имени навыка, а иначе к текущей работе.
skill-usual-commands = Обычно для этого нужны команды:

## Rules that could go

removals-heading = Правила, которые можно убрать
removal-stale = **Устарело.** В { $path } сказано «{ $rule }», но { $other } в репозитории я не нахожу.
removal-doubled = **Повтор.** В { $path } сказано «{ $rule }», а в { $other_path } уже есть «{ $other }»
removal-contradicted = **Противоречие.** В { $other_path } сказано «{ $other }», а в { $path } — «{ $rule }»
removal-ask = Убрать это правило из { $path }? [y/N]
removals-in-report = Правил, похожих на повтор или противоречие: { $count }. Они перечислены в отчёте.
