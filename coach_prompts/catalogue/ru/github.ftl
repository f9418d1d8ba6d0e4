## Setting up, and what can go wrong at GitHub

setup-github-token = GITHUB_TOKEN не задан или не похож на токен. Укажите токен с правом читать пул-реквесты, задачи и содержимое репозитория; ваш покажет `gh auth token`.
setup-github-repos = В RETROCOACH_GITHUB_REPOS репозитории перечисляются через запятую в виде owner/name.
github-not-set-up = Здесь у меня нет доступа к GitHub. Администратор бота может задать GITHUB_TOKEN. На вашем компьютере `retrocoach pr URL` работает с вашим токеном.
github-not_found = С этим токеном такого пул-реквеста на { $host } не видно. Проверьте адрес и доступ GITHUB_TOKEN к репозиторию, а для GitHub Enterprise — задан ли GITHUB_API_URL.
github-token_refused = GitHub отклонил токен. Возможно, GITHUB_TOKEN истёк и его пора заменить.
github-forbidden = GitHub не даёт прочитать это с таким токеном. GITHUB_TOKEN нужны права на чтение пул-реквестов, задач и содержимого, а возможно, и авторизация в организации.
github-rate_limited =
    GitHub ограничивает запросы. Повторите через { $minutes } { $minutes ->
        [one] минуту
        [few] минуты
       *[many] минут
    }.
github-unreachable = GitHub недоступен или не ответил вовремя. Повторите позже.
github-bad_answer = Не удалось прочитать ответ GitHub. Нужно проверить GITHUB_API_URL и GITHUB_GRAPHQL_URL.

## Linking an account

github-link-first = Ретро по пул-реквесту получает только автор, поэтому сначала мне нужен ваш аккаунт GitHub. Напишите `{ $command } гитхаб ВАШ-ЛОГИН`.
github-no-such-user = На GitHub нет человека с таким логином. Попробуйте ещё раз: `{ $command } гитхаб ВАШ-ЛОГИН`.
github-prove = Чтобы подтвердить, что { $login } — это вы, добавьте `{ $code }` в поле Bio этого профиля GitHub. Затем напишите `{ $command } гитхаб проверить`.
github-prove-terms =
    Код действует { $minutes } { $minutes ->
        [one] минуту
        [few] минуты
       *[many] минут
    }. Никогда не ставьте в свой профиль код по чужой просьбе: этот человек получит ретро по вашим пул-реквестам, в том числе закрытым.
github-no-code = Кода нет или он истёк. Получить новый: `{ $command } гитхаб ВАШ-ЛОГИН`.
github-code-not-there = Не вижу `{ $code }` в поле Bio у { $login }. Сохраните профиль и снова напишите `{ $command } гитхаб проверить`.
github-linked = Готово: на GitHub вы { $login }, код из профиля можно убрать. Спросить о своём пул-реквесте: `{ $command } пр ССЫЛКА`. По репозиториям, которые включил администратор, я сам напишу вам после слияния. Отвязать аккаунт: `{ $command } гитхаб отвязать`.
github-status = Привязан аккаунт GitHub { $login }. Спросить о пул-реквесте: `{ $command } пр ССЫЛКА`. Отвязать: `{ $command } гитхаб отвязать`.
github-unlinked = Аккаунт GitHub не привязан, ретро по пул-реквестам приходить не будут.
github-sessions-on = Для ретро по пул-реквесту я читаю и ваши сессии в его ветке; цитаты из них видите только вы. Отключить: `{ $command } гитхаб сессии выкл`.
github-sessions-off = Для ретро по пул-реквесту я не читаю ваши сессии. После `{ $command } гитхаб сессии вкл` буду читать сессии в его ветке; цитаты из них увидите только вы.

## Asking

pr-how = Пришлите адрес своего пул-реквеста: `{ $command } пр https://github.com/OWNER/NAME/pull/12`.
pr-bad-address = Это не адрес пул-реквеста. Нужен такой: https://github.com/OWNER/NAME/pull/12 или OWNER/NAME#12.
pr-not-yours = По этому адресу я не нахожу вашего пул-реквеста. Его должны были открыть вы или бот, назначивший его вам, а репозиторий должен быть доступен и вам, и мне.
pr-private-issues = Задачи из других закрытых репозиториев не читаются: читатели этого пул-реквеста могут их не видеть. Если отчёт только для вас, добавьте `--private-issues`.
pr-fetching = Загружаю пул-реквест…
pr-reading = Читаю пул-реквест по частям: { $done } из { $total }…
pr-waiting = GitHub занят или ограничивает запросы. Повторю через { $seconds } с.
pr-merged-failed = Ваш пул-реквест слит, но прочитать его я не смог. Повторить: `{ $command } пр { $url }`.

## The result

pr-title = Ретро по { $address }: { $title }
pr-heading = **{ $title }**
pr-question = Справился бы новый агент с первого раза, зная только исходную постановку?
pr-answered = { pr-question } { $answer }
pr-answer-no =
    Нет, ошибся бы в { $count ->
        [1] одном месте
        [one] { $count } месте
       *[other] { $count } местах
    }.
pr-answer-yes = Я не нашёл ничего, что бы ему помешало.
pr-answer-unsure = Не вижу, что бы ему помешало, но части данных не хватает.
pr-no-model = Без модели ответить не могу, а она не подключена (RETROCOACH_MODEL).
pr-model-failed = { $trouble } Поэтому ответить не могу.
pr-nothing-to-read = Ответить не могу: нет ни диффа, ни ревью, с которыми можно сравнить постановку.
pr-ask-again = Повторить: `{ $command } пр { $url }`. Платить придётся только за непрочитанное.
pr-caught = Что заметили ревьюеры
pr-caught-intro = Это закрытые треды, которые начали ревьюеры; сначала самые длинные. Что из этого можно было написать в тикете?
pr-more = Ещё { $count } — в отчёте.
pr-report = Полный отчёт с цитатами и предложенными диффами, если они есть.
pr-evidence = Основания
pr-spec = Исходная постановка: { $issues } на момент начала работы ({ $at }) и первоначальное описание пул-реквеста.
pr-spec-none = Нет связанной задачи. Вся постановка, которую я вижу, — первоначальное описание пул-реквеста.
pr-files =
    { $count } { $count ->
        [one] файл
        [few] файла
       *[many] файлов
    }
pr-diff-reviewed = Дифф: { pr-files } на коммите { $commit }, который смотрели на ревью.
pr-diff-last = Дифф: { pr-files } на последнем коммите { $commit }; какой коммит смотрели на ревью, неизвестно.
pr-diff-none = Нет диффа.
pr-feedback =
    Ревью: { $threads } { $threads ->
        [one] тред
        [few] треда
       *[many] тредов
    } (закрыто: { $resolved }) с { $replies } { $replies ->
        [one] комментарием
       *[other] комментариями
    }, { $reviews } { $reviews ->
        [one] общий отзыв
        [few] общих отзыва
       *[many] общих отзывов
    } и { $comments } { $comments ->
        [one] комментарий
        [few] комментария
       *[many] комментариев
    } в обсуждении.
pr-feedback-none = Нет ревью: не вижу ни тредов, ни отзывов, ни комментариев.
pr-sessions-found = Ваших сессий в этой ветке: { $count }.
pr-sessions-none = Нет ваших сессий с агентом: из этой ветки у меня нет ни одной.
pr-sessions-not_agreed = Нет ваших сессий с агентом: я читаю их только после `{ $command } гитхаб сессии вкл`.
pr-sessions-not_asked = Нет сессий автора с агентом. Если автор — вы, добавьте --sessions.
pr-sessions-in_ci = Нет сессий автора с агентом: в CI они никогда не читаются.
pr-missing = Что недоступно или не прочитано
pr-withheld-issue = Описание ссылается на то, что мне недоступно или не существует: { $names }.
pr-withheld-issue_is_late = Написано уже после начала работы, беру первую редакцию: { $names }.
pr-withheld-history = GitHub не отдаёт исходный текст, поэтому читаю его с позднейшими правками: { $names }.
pr-withheld-threads =
    GitHub не отдал { $count } { $count ->
        [one] тред
        [few] треда
       *[many] тредов
    } ревью.
pr-withheld-thread_comments =
    GitHub не отдал { $count } { $count ->
        [one] комментарий
        [few] комментария
       *[many] комментариев
    } в тредах: { $names }.
pr-withheld-reviews =
    GitHub не отдал { $count } { $count ->
        [one] отзыв
        [few] отзыва
       *[many] отзывов
    }.
pr-withheld-comments =
    GitHub не отдал { $count } { $count ->
        [one] комментарий
        [few] комментария
       *[many] комментариев
    }: { $names }.
pr-withheld-links =
    Не удалось открыть { $count } { $count ->
        [one] ссылку
        [few] ссылки
       *[many] ссылок
    } на задачи.
pr-withheld-reviewed_commit = GitHub больше не отдаёт дифф, который смотрели на первом ревью. Этот — более поздний, в нём уже могут быть исправления. В каждом треде по-прежнему виден код, о котором шла речь.
pr-withheld-diff = GitHub не отдаёт дифф ни для одного коммита этого пул-реквеста. В каждом треде по-прежнему виден код, о котором шла речь.
pr-withheld-file_list = GitHub перечисляет только первые 300 изменённых файлов, а деревья, по которым видны остальные, не отдал.
pr-withheld-binary = Двоичные файлы, не прочитаны: { $names }.
pr-withheld-patch = Дифф не получен — файлы слишком большие, их слишком много или это не файлы: { $names }.
pr-withheld-unscrubbable = Пропущено текстов, которые не удалось очистить: { $count }.
pr-unread = { $trouble } Это прочитано не полностью: { $names }.
pr-spec-split = Постановка слишком длинная для этой модели, поэтому работа сверялась только с её первой частью.
pr-steering = Похоже, часть текста обращена к модели, которая его читает ({ $source }). Предложенные диффы проверяйте внимательно.
pr-voice-author = автор
pr-voice-reviewer = ревьюер
pr-voice-bot = бот
pr-voice-code = код
pr-source-ticket = { $name }, до начала работы · { $url }
pr-source-later = { $name }, после начала работы · { $url }
pr-source-description = первоначальное описание · { $url }
pr-source-thread = { $voice } · тред к { $name } · { $url }
pr-source-review = { $voice } · отзыв · { $url }
pr-source-comment = { $voice } · обсуждение · { $url }
pr-source-diff = дифф { $name }
pr-part-ticket = { $name }
pr-part-later = поздние комментарии к { $name }
pr-part-description = описание
pr-part-thread = тред к { $name }
pr-part-review = общие отзывы
pr-part-comment = обсуждение
pr-part-diff = дифф { $name }
