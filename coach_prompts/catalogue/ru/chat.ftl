### Russian. The bot says «вы», and words that a person types stay in English.
###
### One term for each word:
###   session: сессия          turn: шаг               prompt: промпт         extract: выгрузка
###   signal: сигнал           evidence: основания     review: разбор         retro: ретро
###   observation: наблюдение  correction: поправка    pushback: замечание    recommendation: совет
###   verdict: итог            lesson: урок            notes: заметки         score: оценка
###   rubric: шкала            group: группа           cohort: поток          team: команда
###   a cohort's reviewer: наставник                   a pull request's reviewer: ревьюер
###   scrub: очистить          seal: зашифровать       pair: подключить       submit: сдать
###
### The form `one` also covers 21 and 101, so a text about exactly one thing selects on `1`.
### A date ends in «г.», so no full stop follows it. Names and lists arrive in the nominative.

## Consent

consent-hello = Я Retrocoach. Читаю логи вашей работы с ИИ-агентом и разбираю их вместе с вами — здесь, один на один.
consent-changed = У меня сменилась модель, поэтому спрашиваю ещё раз.
consent-keeps =
    Я убираю секреты и личные данные, а потом { $days } { $days ->
        [one] день
        [few] дня
       *[many] дней
    } храню ваши промпты, ответы агента и по строке на каждый вызов инструмента. Наш разговор и заметки с цитатами хранятся, пока вы не напишете `{ $command } forget`. Всё зашифровано; ключ — у администратора бота.
consent-model-none = Модель не подключена, так что провайдеры моделей ничего не увидят.
consent-model-claude = Очищенный текст видит Claude от Anthropic.
consent-model-gateway = Очищенный текст видит Claude от Anthropic — через шлюз { $host }.
consent-model-local = Очищенный текст видит сервер модели { $host }.
consent-ask = Если согласны, напишите `agree`. До этого я ничего не читаю.
consent-waiting = Это тоже прочитаю, как только вы напишете `agree`.
consent-thanks = Спасибо.
consent-already = Вы уже дали согласие.

## Getting logs

where-logs-are = Пришлите логи в этот чат: по одному, несколько сразу или zip-архивом. Claude Code хранит их в `~/.claude/projects/`, по файлу `.jsonl` на сессию, а Codex — в `~/.codex/sessions/`.
where-logs-are-terminal = `retrocoach retro` сам находит логи агентов. Чтобы выбрать другие, укажите путь или `--days N`.
too-fast = Столько за десять минут я от одного человека не принимаю, поэтому последнее не сохранил. Пришлите ещё раз чуть позже; zip-архив считается одним сообщением.
storage-full = У меня уже { $megabytes } МБ ваших логов — это предел, поэтому новое я не прочитал. Освободите место через `{ $command } remove` и пришлите ещё раз.
no-logs-yet = Ваших логов у меня пока нет.
receipt-files =
    { $count ->
        [1] Получил. Читаю лог…
       *[other]
            Получил { $count } { $count ->
                [one] файл
                [few] файла
               *[many] файлов
            }. Читаю…
    }
receipt-retro = Сейчас поищу новые сессии…
receipt-joined = Получил и добавил в ретро выше.
receipt-joined-weekly = Получил. Я уже читаю вашу неделю, ретро скоро будет.
thinking = Думаю…
progress-files = Читаю файлы: { $done } из { $total }…
progress-collectors = Читаю сессии по частям: { $done } из { $total }…
progress-judge = Отбираю главное…
progress-critic = Сверяю каждый пункт с логами…
retro-is-open = **Ретро за неделю { $week }** — в этом треде{ $count ->
        [0] { "" }
        [one] : { $count } тема для разговора
        [few] : { $count } темы для разговора
       *[many] : { $count } тем для разговора
    }.
retro-is-open-telegram = **Ретро за неделю { $week }**
retro-still-open-telegram = Ретро за неделю { $week } ещё открыто. Просто ответьте, а за заметками — `notes`.
retro-still-open = Ретро за неделю { $week } ещё открыто. Ответьте здесь или в его треде, а за заметками — `notes`.
nothing-new = Ничего нового: всё это мы уже разбирали.
nothing-new-since = Неразобранных промптов с { $day } у меня нет.
nothing-readable = С этим я работать не могу, поэтому ничего не сохранил.
only-automated = Здесь только сессии скриптов и субагентов, их я не разбираю. Пришлите сессию, в которой писали вы сами.
skipped-files =
    { $files }{ $more ->
        [0] { "" }
       *[other] { " " }и ещё { $more }
    }: { $why }
download-too_large = Файл больше { $megabytes } МБ. Пришлите вывод retrocoach extract --format json — он намного меньше.
download-too_large-telegram = Telegram даёт мне скачивать файлы только до 20 МБ. Упакуйте один нужный проект (его папку из ~/.claude/projects/) или пришлите несколько архивов поменьше — я прочитаю их вместе. Если у вас установлен Retrocoach, файл намного меньше даст retrocoach extract PATH --format json > extract.json
download-sign_in_page = Вместо файла пришла страница входа. Попросите администратора выдать приложению право files:read и переустановить его, затем пришлите файл снова.
download-external = Это ссылка на файл в другом хранилище. Загрузите сам файл.
download-gone = Файл удалили раньше, чем я его скачал. Пришлите ещё раз.
download-unreachable = Скачать не удалось. Пришлите ещё раз через минуту.
secrets-in-upload = **В этих файлах были секреты:** { $kinds }. Смените их. Я их не сохранил, но исходный файл остался в Slack. Удалите его, когда получите заметки: вместе с ним лог удалится и у меня.
secrets-in-upload-telegram = **В этих файлах были секреты:** { $kinds }. Смените их. Я их не сохранил, но исходный файл остался в Telegram — удалите его из чата.
secrets-in-message-telegram = **В сообщении был секрет:** { $kinds }. Смените его. Я его не сохранил, но в Telegram он остался: исправьте или удалите сообщение.
secrets-in-upload-terminal = **В этих логах есть секреты:** { $kinds }. Смените их. Я их не сохранил, но в логах агента они остались.
secrets-in-message = **В сообщении был секрет:** { $kinds }. Смените его. Я его не сохранил, но в Slack он остался: исправьте или удалите сообщение.
secrets-in-message-terminal = **В этой строке был секрет:** { $kinds }. Я его не сохранил.
withdrawn = Отозвано: { $files }. Я удалил этот лог и все цитаты из него, в том числе из заметок, которые храню. То, что я уже отправил, остаётся в этом чате.
withdrawn-many = Отозвано файлов: { $count }. Я удалил эти логи и все цитаты из них, в том числе из заметок, которые храню. То, что я уже отправил, остаётся в этом чате.
withdrawn-from-notes = Заметки, которые я хранил, опирались на слова, которые вы отозвали, поэтому я убрал и их. `notes` составит их заново, уже без этих слов.

## The opening

opening-title = **Неделя { $week }** · { $coverage }
opening-title-cohort = **Ваш разбор** · { $coverage }
opening-priority = **Ваш приоритет:** { $text }
    { $share }
opening-also-open = Ещё открыто: { $titles }
opening-observation = **{ $number }. { $title }** { $text }
opening-loose-ends = **Осталось незакрытым.** { $text }
opening-step = **Совет { $number }.** { $text }
opening-raised-before = Об этом уже шла речь { $day }
opening-strength = **Что удалось.** { $text }
opening-loop-advice = А ещё агент ходил по кругу. Как из этого выбраться — в `advice`.
opening-how = Отвечайте своими словами и поправляйте, если я ошибся. Напишете `notes` — составлю заметки.
opening-how-no-model = Всё, что вы ответите, попадёт в заметки. Напишете `notes` — я их составлю.
resume-open =
    Продолжаем ретро от { $day }{ $waiting ->
        [0] { "" }
        [one] { " " }Ещё { $waiting } новый промпт ждёт следующего.
        [few] { " " }Ещё { $waiting } новых промпта ждут следующего.
       *[many] { " " }Ещё { $waiting } новых промптов ждут следующего.
    }
resume-noted = После ретро от { $day } ничего нового. `notes` снова покажет заметки, `advice` — советы.
resume-skipped = После пропущенного ретро от { $day } ничего нового. Заметки ещё можно получить: `notes`.
caveat-model-now = Тот разбор сделан только по правилам. Напишите `retry`, и те же логи прочитает модель.
opening-since = { $noted } Как с этим сейчас?
resume-person = **Вы:** { $text }
resume-coach = **Я:** { $text }

## Buttons and their typed forms

button-agree = Соглашаюсь
button-right = Верно
button-wrong = Неверно
button-deliberate = Так задумано
button-show = Показать
button-accept = Принять
button-reword = Своими словами
button-decline = Отклонить
button-notes = Составить заметки
button-story = Цитаты к рассказу
button-more = Что ещё?
button-retry = Повторить
typed-right = right { $number }
typed-wrong = wrong { $number } <почему>
typed-deliberate = deliberate { $number } <почему>
typed-show = show { $number }
typed-accept = accept { $number }
typed-reword = reword { $number } <ваш текст>
typed-decline = decline { $number }
typed-notes = notes
typed-story = show story
typed-more = more
typed-retry = retry
button-unknown = Среди ваших ретро нет того, к которому относится эта кнопка.

## The discussion

no-open-retro = Для этого нужно ретро, а у вас его пока нет. Пришлите логи сюда или начните с кнопки.
no-open-retro-terminal = Открытого ретро нет. Появятся новые логи — запустите `retrocoach retro`.
verdicts-by-label = Если речь о прошлом совете, напишите: `{ $typed }`
no-such-observation =
    { $count ->
        [0] В этом ретро нет наблюдений.
        [1] Такого наблюдения нет, есть только № 1.
       *[other] Такого наблюдения нет, номера — от 1 до { $count }.
    }
observation-withdrawn = Этого пункта больше нет: он исчез вместе с логом, который вы отозвали.
which-one = Какой пункт? Добавьте номер, например `{ $verb } 1`.
which-recommendation = Какой совет? Добавьте номер.
left-as-it-is = Оставляю как есть.
edit-decides-nothing = Новый текст сохранил. Но правка сообщения не меняет решений — для этого напишите новое.
right = Хорошо, пункт { $label } остаётся.
right-again = Вашу поправку отменил, пункт { $label } снова в силе.
wrong-observation = Пункт { $label } снят. В заметки он не попадёт; `right { $label }` вернёт его.
deliberate-observation = Понял: пункт { $label } — так задумано. Больше не буду его поднимать; `right { $label }` отменит это.
deliberate-this-case = Понял: пункт { $label } — так задумано. Этот случай больше не подниму, но о похожем могу спросить.
wrong-twice = Вы отметили замечание такого рода как неверное уже в двух ретро, поэтому больше не буду его поднимать. Отменить это можно в `{ $command } memory`.
wrong-verdict = Эти случаи убрал из подсчёта, на итог они не влияют.
deliberate-verdict = Понял, так задумано. Этот совет больше не проверяю.
wrong-why = Что я упустил? Следующее сообщение запишу как причину.
deliberate-why = Почему вы так решили? Следующее сообщение запишу как причину.
reason-kept = Причину записал.
scores-reopened = Заодно снимаю оценки, которые на этом держались: { $names }.
verdicts-recounted = Итог, который опирался на те же шаги, я пересчитал.
show = Пункт { $label }, как это было:
show-expired =
    Лог отозван или срок его хранения вышел (я храню логи { $days } { $days ->
        [one] день
        [few] дня
       *[many] дней
    }), остались только цитаты.
no-story = В этом ретро нет рассказа о неделе. `show 1` покажет, на чём основано наблюдение.
more-none = Больше в этих сессиях нет ничего, на что стоило бы тратить ваше время.
more-left = Это первые впечатления, так что сверяйте их с цитатами.{ $count ->
        [0] {""}
       *[other] {" "}`more` покажет следующие.
    }
context-kept-first = Записал для заметок. Без модели поддержать разговор не могу, но `right 1`, `wrong 1 <почему>`, `show 1` и `notes` работают.
context-kept = Записал для заметок.
priority-kept = Приоритет записал. В следующий раз покажу, какая доля промптов пришлась на { $project }.
priority-kept-no-project = Приоритет записал. В следующий раз сравним его с тем, на что ушли промпты.
reply-failed = { $trouble } Ваше сообщение сохранено. Чтобы получить ответ, напишите `retry`; поправки и `notes` работают и сейчас.
reply-dropped = Часть ответа я убрал: логи её не подтверждают.
reply-all-dropped = Свой ответ я убрал: логи его не подтверждают. Спросите иначе или напишите `show 1`.
nothing-to-retry = Повторять нечего.
skipped-retro = Пропускаем, без заметок. Поправки и принятые советы остаются в силе. Передумаете — напишите `notes`.
skipped-recommendations = Хорошо. Слежу только за тем, что вы приняли.
scores-need-model = В этом ретро нет оценок: для них нужна модель.
score-line = **{ $name }: { $score }.** { $reason }
handler-failed = У меня случился сбой, и я не закончил. Ничего не пропало: напишите `retry`.
handler-failed-again = Снова сбой. Ничего не пропало. Передайте администратору бота этот номер: { $event }. Когда сбой устранят, напишите `{ $command } retry { $event }`.

## Recommendations and notes

reword-how = Напишите своими словами — за этим и буду следить.
reworded-trigger = Всякий раз, когда это уместно.
reworded-check = Именно то, что сказано в совете.
no-recommendations = В этом ретро нет советов.
no-such-recommendation = Такого совета нет. Вот какие есть:
notes-written = Вот ваши заметки.
notes-written-terminal = Это ваши заметки.
notes-updated = Заметки обновил.
notes-without-model = { $trouble } Здесь только наблюдения и ваши решения. Напишите `notes`, и я снова попробую составить полные заметки.
notes-priority-hint = Напишите `priority <что важнее всего>`, и в следующий раз я посмотрю, сколько работы на это ушло.

## Commands

help-thread = **Просто скажите, что нужно:** например, «перенеси на четверг» или «кто это видит?». В ретро можно ещё так:
    `right 1` — верно, `wrong 1 <почему>` — неверно, `deliberate 1 <почему>` — так задумано, `done 1` — сделано, `show 1` — показать, `show story` — цитаты к рассказу, `more` — что ещё
    `advice` — советы, затем `accept 1` — принять, `reword 1 <ваш текст>` — переписать, `decline 1` — отклонить
    `priority <что>` — приоритет, `scores` — оценки, `notes` — заметки, `skip` — пропустить
help-commands =
    `{ $command }` или `{ $command } 14` — ретро за последние дни
    После `{ $command }` можно добавить:
help-commands-terminal = `retrocoach retro` проводит ретро. После `{ $command }`:
help-start = посмотреть, что я делаю
help-progress = как идут дела
help-schedule = еженедельное ретро
help-devices = чтобы компьютер сам присылал логи
help-preferences = что я помню и как говорю
help-lessons = что изменить, чтобы ошибка не повторялась
help-groups = группы. Рейтингов я не составляю и чужих ретро никому не показываю
help-data = посмотреть или стереть свои данные
language = Теперь я говорю с вами по-русски. Сменить язык: `{ $command } language CODE`, на выбор: { $codes }.
unknown-command = «{ $words }» — такого я не знаю. Может быть, что-то из этого?
memory-title = **Что я помню от ретро к ретро**
memory-empty = Пока я ничего о вас не помню.
memory-accepted = Совет, принят { $day }: { $text }
memory-declined = Совет, отклонён: { $text }
memory-retired = Совет, вошёл в привычку: { $text }
memory-questioned = Совет, больше не проверяю: { $text }
memory-wrong = Неверно ({ $topic }), { $day }: { $why }
memory-deliberate = Так задумано ({ $topic }), { $day }: { $why }
memory-priority = Приоритет, { $day }: { $text }
memory-question = Открытый вопрос, { $day }: { $text }
memory-remark = Ваше пояснение, { $day }: { $text }
memory-settings =
    Тон: `{ $directness }`. { $count ->
        [0] Отключённых критериев нет.
       *[other] Отключено: { $muted }.
    }
memory-how = Удалить запись: `{ $command } memory delete 2`.
memory-deleted = Удалил. { $text }
memory-items-deleted = Удалено: { $numbers }. Ваших слов оттуда у меня больше нигде нет.
status-submitted = Сданные логи хранятся, пока разбор не утверждён. Если его не утвердят, они удалятся: { $day }
memory-no-such-item = В списке, который вы видели последним, такого нет. Вот он сейчас.
muted = Критерий «{ $name }» отключён: ни оценок, ни наблюдений. Вернуть: `{ $command } unmute { $id }`.
unmuted = Критерий «{ $name }» вернётся со следующего ретро.
which-criterion = Укажите один из критериев: { $names }.
directness-how = Сейчас мой тон — `{ $directness }`. Выберите: `{ $command } directness gentle` (мягко), `direct` (прямо) или `blunt` (без церемоний).
directness-set = Теперь мой тон — `{ $directness }`.
directness-set-no-model = Тон — `{ $directness }`. Это станет заметно, когда подключат модель.
period = { $name }: с { $first } по { $last }
period-named = Оценки по этим периодам: `{ $command } trajectory periods`.
period-how = Укажите название спринта или модуля, первый и последний день: `{ $command } period Спринт 12 2027-01-04 2027-01-15`. Удалить: `{ $command } period delete Спринт 12`.
trajectory-title = **Ваши оценки, от 0 до 4:** { $periods }
trajectory-line = { $name }: **{ $levels }**
trajectory-judge = Оценивала модель { $model } по шкале { $rubric }. Прочерк — по логам не видно.
trajectory-judge-changed = Начиная с периода { $period } — модель { $model }, шкала { $rubric }. С прежними оценками сравнивайте осторожно.
trajectory-how = Напишите `{ $command } trajectory weeks` (по неделям), `months` (по месяцам) или `periods` (по вашим периодам).
trajectory-empty = Оценок пока нет. Они появляются, когда разбор делает модель.
trajectory-no-periods = В ваши периоды не попало ни одной оценки. Как задать период, подскажет `{ $command } period`.
forget-confirm = Это сотрёт у меня ваши логи, ретро, заметки и память, и отменить будет нельзя. Пока ничего не стёрто: чтобы продолжить, напишите `forget everything` в течение десяти минут.
forget-called-off = Ничего не стёрто.
forget-not-confirmed = Ничего не стёрто. Чтобы стереть всё, напишите `forget everything`.
weekly-goes-on = Раз вы написали, еженедельные ретро продолжаются.
forgotten = Готово: ваш ключ и все данные о вас уничтожены. Этот чат и файлы в нём хранит Slack — они останутся, пока вы их не удалите. Провайдер модели хранит данные по своим условиям.
forgotten-telegram = Готово: ваш ключ и все данные о вас уничтожены. Этот чат и файлы в нём хранит Telegram — они останутся, пока вы их не удалите. Провайдер модели хранит данные по своим условиям.
forgotten-terminal = Готово: ваш ключ и все данные о вас уничтожены. Файлы заметок на диске и логи самого агента остались.

## Words that answer a question of the bot's, separated by spaces

words-yes = да подтверждаю ага угу конечно
words-agree = согласен согласна соглашаюсь я_согласен я_согласна
words-ok = ок хорошо давай давайте
words-no = нет не неа отмена
words-polite = пожалуйста спасибо надо на
words-pause = пауза паузу поставь
words-resume = продолжай продолжаем
words-forget-everything = забыть всё
