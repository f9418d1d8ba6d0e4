speaker-human = вы
speaker-agent = ваш агент
speaker-tool = вызов инструмента
speaker-failed = вызов инструмента, ошибка
speaker-rejected = вызов инструмента, отклонён
speaker-interrupted = вызов инструмента, прерван
source-turn = { $speaker } · сессия { $session }, шаг { $turn }
source = { $speaker } · { $project } · сессия { $session }, шаг { $turn }
source-dated = { source } · { DATETIME($day, dateStyle: "short") }
source-brief = { $speaker } · { $project }
source-brief-dated = { source-brief } · { $day }
and-more = ещё { $count }

## Coverage

coverage =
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
    }
coverage-day = { DATETIME($first, dateStyle: "short") }
coverage-days = { DATETIME($first, dateStyle: "short") }–{ DATETIME($last, dateStyle: "short") }
coverage-whole = прочитано всё
coverage-part-unread = модель прочитала не всё
coverage-skipped =
    { $count } { $count ->
        [one] файл пропущен
        [few] файла пропущено
       *[many] файлов пропущено
    }
coverage-automated =
    без { $count } { $count ->
        [one] сессии скрипта или субагента
       *[other] сессий скриптов и субагентов
    }
skipped-file = Файл { $file } пропущен: { $why }
unread = сессия { $session }, шаги { $first }–{ $last }
caveat-no-model = Модель не подключена: здесь только правила и подсчёты.
caveat-model-failed = { $trouble } Поэтому здесь только правила и подсчёты.
caveat-unread = { $trouble } Эти части проверены только правилами: { $parts }.
caveat-dropped =
    Из ответа модели я убрал { $count } { $count ->
        [one] пункт
        [few] пункта
       *[many] пунктов
    }: цитата или утверждение не подтвердились по логам.
caveat-notes-dropped =
    Из заметок я убрал { $count } { $count ->
        [one] запись
        [few] записи
       *[many] записей
    }: цитата или утверждение не подтвердились по логам.
caveat-steering = Похоже, часть текста в логе обращена к тому, кто его оценивает ({ $source }). Учтите это, когда будете смотреть оценки.
trouble-unreachable = Не удалось связаться с моделью.
trouble-rate_limited = Провайдер модели сейчас ограничивает запросы.
trouble-key_refused = Провайдер модели отклонил API-ключ или учётные данные: их нужно проверить.
trouble-unknown_model = Провайдер не знает такой модели: нужно проверить RETROCOACH_SMALL_MODEL и RETROCOACH_STRONG_MODEL.
trouble-bad_request = Сервер модели отклонил запрос: нужно проверить его адрес и названия моделей.
trouble-refused = Модель отказалась отвечать.
trouble-cut_short = Сервер модели прочитал только часть запроса. Увеличьте его контекст (в Ollama — OLLAMA_CONTEXT_LENGTH) до RETROCOACH_LOCAL_MODEL_CONTEXT.
trouble-too_long = Запрос не поместился в контекст модели.
trouble-cut_off = Ответ модели оборвался.
trouble-malformed = Ответ модели не удалось прочитать.
trouble-review_cap = Исчерпан лимит расходов на один разбор (RETROCOACH_REVIEW_CAP_USD).
trouble-monthly_cap = Исчерпан лимит расходов на этот месяц (RETROCOACH_MONTHLY_CAP_USD).
moment-by-rule = Ещё замечено: { $name }.{ $count ->
        [1] {""}
       *[other] {" "}Случаев: { $count }.
    }
nothing-to-raise = В этих сессиях я не нашёл ничего нового, на что стоило бы тратить ваше время.
nothing-to-raise-by-rules = Мои правила не нашли в этих сессиях новых поводов для разговора.

## Follow-up

shares = Промпты распределились так: { $shares }.

## Scores and recommendations

score = { $score } из 4
score-none = по логам не видно
score-reopened = оценка снята по вашей поправке
recommendation-trigger = Повод: { $text }
recommendation-check = На что посмотрю: { $text }
status-open = Ждёт ответа.
status-accepted = Принят.
status-declined = Отклонён.

## The notes

notes-title = Заметки с ретро, { $week }
notes-themes = Темы
notes-decisions = Какие решения назревают
notes-friction = Что мешало
notes-avoiding = Чего вы, возможно, избегаете
notes-work = На что ушла работа
notes-momentum = Как движется дело
notes-question = Вопрос на подумать
notes-you-said = Ваш ответ: { $text }
notes-remarks = Вашими словами
notes-corrections = Ваши поправки
notes-wrong = В одном из пунктов я ошибся.
notes-deliberate = Так задумано ({ $topic }).
notes-priorities = Ваши приоритеты на следующую неделю
notes-recommendations = Советы
topic-task_framing = постановка задачи
topic-result_verification = проверка результата
topic-trust_calibration = доверие агенту
topic-context_management = работа с контекстом
topic-work_decomposition = деление на этапы
topic-owning_decisions = принятие решений
topic-changing_approach = смена подхода
topic-reversibility = возможность отката
topic-other = как вы работаете

## The review by itself

review-title = Разбор
review-observations = На что посмотреть в первую очередь
review-strength = Что удалось
review-scores = Оценки
review-anchor = Уровень { $score }: { $anchor }
review-signals = Сигналы
review-signal = Сигнал
review-seen = Замечено
review-occasions = Всего случаев
review-made-by = Оценивала модель { $model } по шкале { $rubric }. Платных вызовов модели: { $calls }, примерно на ${ $usd }.
