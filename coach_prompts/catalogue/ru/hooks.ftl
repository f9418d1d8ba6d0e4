## A lesson that is a hook

lesson-place-hook = хук в вашем агенте
lesson-why-hook = Хук сработает, даже если агент забыл о правиле.
lesson-hook-or-line = Или строка вместо него:
lesson-no-diff-hooked = Хук для этого уже установлен.

hook-any-tests = тесты
hook-does-run_before_done = Если агент правил код и хочет закончить, не запустив { $what }, хук один раз вернёт его к работе.
hook-does-run_before_commit = Хук не пропустит `git commit`, пока агент не запустит { $what } после последней правки кода.
hook-does-run_before_push = Хук не пропустит `git push`, пока агент не запустит { $what } после последней правки кода.
hook-does-block_command = Хук отклонит команды вида { $what } и напомнит агенту правило.
hook-does-block_edit = Хук отклонит правки агента в { $what } и напомнит ему правило. Команды оболочки по-прежнему могут туда писать.
hook-does-ask_command = Перед каждой командой вида { $what } хук спросит вас.
hook-does-ask_edit = Перед каждой правкой агента в { $what } хук спросит вас.

## What the agent is told

hook-says-run_before_done = После последней правки кода нужно запустить { $what }. Сделай это сейчас и сообщи результат. Правило пользователя: { $rule } (хук Retrocoach { $name })
hook-says-run_before_commit = Команда не выполнена: после последней правки кода нужно запустить { $what }. Сначала сделай это, потом коммит. Правило пользователя: { $rule } (хук Retrocoach { $name })
hook-says-run_before_push = Команда не выполнена: после последней правки кода нужно запустить { $what }. Сначала сделай это, потом пуш. Правило пользователя: { $rule } (хук Retrocoach { $name })
hook-says-block_command = Отклонено: это команда вида { $what }. Правило пользователя: { $rule } Не обходи его. Если иначе нельзя, спроси пользователя. (хук Retrocoach { $name })
hook-says-block_edit = Отклонено: это правка в { $what }. Правило пользователя: { $rule } Не обходи его. Если иначе нельзя, спроси пользователя. (хук Retrocoach { $name })
hook-says-ask_command = Ваше правило: { $rule } (хук Retrocoach { $name })
hook-says-ask_edit = Ваше правило: { $rule } (хук Retrocoach { $name })

## Installing and removing

hook-adds = В { $path } будет добавлено:
hook-apply-ask = Установить хук { $name }? [y/N]
hook-written-claude-code = Файл { $path } записан. Claude Code подхватит хук со следующей сессии.
hook-written-codex = Файл { $path } записан. Codex запустит хук, когда вы его одобрите: он спросит при следующем запуске, или введите /hooks.
hook-undo-how = В нём указан путь к Python на этом компьютере, поэтому не добавляйте его в git. Убрать хук: `retrocoach lessons --undo { $name }`.
hook-taken-out = Хук { $name } убран из { $path }.
hook-not-removed = Хук остался на месте: не удалось записать { $path } ({ $why }).
hook-file-unreadable = В { $path } нет корректного JSON с настройками агента, поэтому хук не добавлен. Исправьте файл и повторите.

## A written rule that was broken

lesson-broken-title = Агент шёл против записанного правила, случаев: { $times }
lesson-broken-run_before_done = Он заканчивал без этого запуска после последней правки, сессий: { $among } из { $sessions }. По логам не видно, когда правило записали и что запускалось в другом месте.
lesson-broken-run_before_commit = Он коммитил без этого запуска после последней правки, сессий: { $among } из { $sessions }. По логам не видно, когда правило записали и что запускалось в другом месте.
lesson-broken-run_before_push = Он пушил без этого запуска после последней правки, сессий: { $among } из { $sessions }. По логам не видно, когда правило записали и что запускалось в другом месте.
lesson-broken-block_command = Он запускал такую команду, сессий: { $among } из { $sessions }. По логам не видно, когда правило записали.
lesson-broken-block_edit = Он делал такую правку, сессий: { $among } из { $sessions }. По логам не видно, когда правило записали.

## From the bot to the laptop

lessons-to-laptop = Хуки, новые строки и навыки придут на ваш компьютер при следующей отправке логов. Одобрите их командой `retrocoach lessons --received` в репозитории, и я об этом узнаю.
lessons-hook-how = Чтобы установить хук, запустите `retrocoach lessons` в репозитории.
received-waiting = Уроков от бота, которые ждут вашего согласия: { $count }, проекты: { $projects }. Запустите `retrocoach lessons --received` в репозитории.
received-none = Для { $project } уроков от бота нет. Их предлагает `/retro уроки` в чате, а приносит следующая отправка логов. Уроки другого проекта: `--project NAME`.
