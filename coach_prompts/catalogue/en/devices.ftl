## Pairing and devices, in the chat.

pair-intro = Run this on the computer where you work with your coding agent:
pair-line = `retrocoach pair { $code }`
pair-then-push = Then `retrocoach push` shows what it would send and asks you first, and `retrocoach agent install` does it daily. Raw logs stay on that computer.
pair-then-seal = Then `retrocoach seal -o week.sealed` shows what it would hold and writes a file to drop here. Raw logs stay on that computer.
pair-on-same-computer = If you work on the same computer as this bot, you need no file: `retrocoach push` sends to it directly. No other computer can reach it.
pair-terms = The line works once, within { $minutes } minutes. Keep it to yourself: whoever uses it can send logs as you and fetch your notes.
pair-others-stay = Already paired: { $names }. A new computer is added beside that, and your history stays. Disconnect one that you no longer use, so that it can send and fetch nothing.
button-revoke = Disconnect { $number }: { $name }
will-revoke = Disconnect { $name }, so that it can send and fetch nothing more.
pair-needs-chat = Pairing joins a computer to a bot. Type `/retro pair` in your chat with that bot.
device-unnamed = unnamed
device-announced = **A new device is paired:** { $name }. If it is not yours, type `{ $command } devices revoke { $number }`.
device-announced-files-only = Its code had expired, so it can only seal files for you to drop here. Pair it again if it should push or fetch notes.
device-replaces = It takes the place of device { $number }.
device-revoked = { $name } is revoked: it can send and fetch nothing more. What it has sent stays until it expires or you `{ $command } remove` it.
devices-title = **Your devices**
devices-line-new = { $number }. { $name }: paired { $paired }, nothing sent yet
devices-line-pushes = { $number }. { $name }: paired { $paired }, last synced { $synced }
devices-line-seals = { $number }. { $name }: paired { $paired }, last sealed file { $synced }
devices-none = No device is paired. `{ $command } pair` adds one.
devices-no-such = That names none of your devices.
devices-how = `{ $command } devices revoke N` shuts one out. `{ $command } pair` adds another.

## Why a sealed file or a push was refused: the cause, then the next step.

refused-not-sealed = It is not a sealed extract. Send it with `retrocoach push`.
refused-newer = It was sealed by a newer Retrocoach than the bot runs. Ask whoever runs the bot to update it.
refused-truncated = It is cut short. Seal or push it again.
refused-tampered = It was changed or damaged after it was sealed. Seal or push it again.
refused-oversized = It is over the limit of { $sealed } MB sealed or { $opened } MB unpacked. `retrocoach seal` and `retrocoach push` split an extract to fit.
refused-other-bot = It was sealed for another bot. Pair with this one: `{ $command } pair`.
refused-other-person = It was sealed for someone else's account. Pair your own computer with `{ $command } pair`, and seal it there.
refused-unknown-device = The bot does not know this device or its code: the account was erased, or the code is too old. Pair again with `{ $command } pair`.
refused-revoked = This device was revoked. To use it again, pair it anew with `{ $command } pair`.
refused-files-only = This device was registered after its code had expired, so it may only seal files. To push, pair it again with `{ $command } pair`.
refused-code-used = That pairing code has already been used. Get a new one with `{ $command } pair`, and check `{ $command } devices` if it was not you.
refused-code-expired = That pairing code has expired. Get a new one with `{ $command } pair`.
refused-replayed = It is a replay of an earlier request. Seal or push it afresh; if that fails too, pair again with `{ $command } pair`.
refused-no-consent = You have not agreed to where the bot now sends scrubbed text. Type `{ $command }` in the chat and answer it, then push again.
refused-full = The bot holds as much of your logs as it will. `{ $command } remove` in the chat makes room; nothing is lost meanwhile.
refused-unreadable = It holds no session that the bot can read. Update Retrocoach on both ends.
refused-no-length = The request does not state its length. A proxy in front of the bot must pass Content-Length on.
refused-too-fast = The bot is getting too much at once. Nothing is lost: push again later.

## The local agent, in the terminal.

device-not-paired = This computer is not paired. Type `{ $command } pair` in your chat with the bot, and run the line that it gives you.
device-file-unreadable = { $path } cannot be read, and may hold a choice of yours, so nothing was done. Mend it, or delete it and choose again.
device-file-newer = { $path } was written by a newer Retrocoach, so nothing was done. Update Retrocoach.
device-file-fault = { $path } cannot be used: { $why }. Check the path and your right to write there.
device-busy = Another Retrocoach command is pushing or waiting for an answer. Try again when it is done.
device-no-listener = This bot takes no pushes. Write a file to drop into the chat: `retrocoach seal -o week.sealed`.
device-plain-http = { $url } is not HTTPS, and plain HTTP is refused except on loopback, so no connection was made. Ask for an https:// address in RETROCOACH_PUBLIC_URL and pair again, or use `retrocoach seal -o week.sealed`.
device-unreachable = The bot at { $url } could not be reached ({ $why }). Nothing is lost: the next push sends what is left. `retrocoach seal -o week.sealed` needs no connection.
device-not-the-bot = What answered at { $url } is not your bot; it may be a network's sign-in page. It cannot read what it was sent. Nothing is lost: push again later.
device-turn-too-large = Turn { $turn } of session { $session } in { $project } is too large to send even by itself. Leave it out with `--since` or `--exclude`.

pair-bad-code = That is not a whole pairing code. Copy the line from the chat again, or get a new one with `{ $command } pair`.
pair-newer = That code comes from a newer Retrocoach. Update Retrocoach on this computer.
pair-done = Paired as { $name }. Logs from this computer will go to { $account } on { $platform }. If that is not you, send nothing and pair again.
pair-exclusions = Each computer has its own exclusions. If a project must stay here: `retrocoach projects --exclude NAME`.
pair-next-push = Next: `retrocoach push` shows what would be sent, and asks.
pair-next-seal = The bot will register this computer with its first sealed file: `retrocoach seal -o week.sealed`, then drop that into the chat.

preview-push = To { $account } on { $platform }, through { $url }:
preview-seal = Sealed for { $account } on { $platform }:
preview-project =
    { "  " }{ $name }: { $sessions ->
        [one] 1 session
       *[other] { $sessions } sessions
    }, { $prompts ->
        [one] 1 prompt
       *[other] { $prompts } prompts
    }
preview-renamed = { $real } (sent as { $name })
preview-excluded = Excluded projects, which stay here: { $count }.
preview-also = With them go the agent's replies ({ $replies }), tool calls with their commands, paths and a short piece of each failure ({ $calls }), branch names and token counts. No file contents or images.
preview-prompts-only = Prompts only, with branch names and token counts. No replies or tool calls.
preview-nothing-redacted = Nothing was found to redact.
preview-ask = Go ahead? A yes also lets scheduled pushes send these projects. (yes, no, or show for every word)
preview-declined = Nothing was sent or written. `--exclude NAME` leaves a project out, and `--yes` approves without asking.
push-done = Pushed. Sessions: { $sessions }. Prompts: { $prompts }.
push-nothing-new = Nothing new to push.
push-start = Turns from before { $start } stay here. To send them too: `retrocoach push --since DATE`.
preview-older = This includes turns from before { $start }, which scheduled pushes left out. To keep them here, answer no and push with `--since { $start }`.
agent-older = Any unsent turns from before { $start } wait for your yes. `retrocoach push` shows them.
pair-expired-here = The bot could not be reached, and that code has expired by this computer's clock ({ $now }). Set the clock if it is wrong, or get a new code with `{ $command } pair`.
device-record-damaged = { $path }, the record of what was sent, is damaged. Delete it and run `retrocoach push`, which asks before it sends anything again.
push-notes = Notes: { $path }
seal-wrote = { $path }
seal-next =
    { $count ->
        [one] Drop this file into your private chat with the bot.
       *[other] Drop all { $count } files into your private chat with the bot, in one message.
    }
seal-nothing = There is nothing to seal, so no file was written.
seal-would-overwrite = { $path } exists and is not a sealed file. Choose another name with `-o`.

projects-only = Only these are read: { $names }
projects-excluded = Excluded from every command: { $names }
projects-approved = Sent unattended: { $names }
projects-waiting = Waiting for your yes: { $names }. `retrocoach push` shows them, and `retrocoach projects --exclude NAME` says no.
projects-new-sent = A new project is sent without asking.
projects-new-wait = A new project is not sent until you approve it.
projects-prompts-only = Only prompts are sent. `retrocoach push --with-replies` changes that.
projects-terms = Your own terms that stay hidden: { $count }
projects-is-excluded = You have excluded { $name }. To undo that: `retrocoach projects --forget NAME`.
projects-unknown = No project called { $name } is in this period. Choose from: { $names }. `--all` looks further back.
projects-some-excluded = Excluded projects, which were not read: { $count }. `retrocoach projects` lists those that are remembered.
projects-slip = No log is of a project called { $name }, and { $project } is NOT excluded. If you meant that one: `--exclude { $project }`.
projects-slip-stops = Nothing was sent or written. If the name is right, say so once: `retrocoach projects --exclude NAME`.
projects-look-alikes = Left out, as these folders may belong to an excluded project: { $names }. If one does not: `retrocoach projects --include NAME`.
projects-included = Read, though they look like an excluded project: { $names }
projects-reached = Sessions of other projects that are left out, as their commands reach into an excluded one: { $count }.
projects-excluded-here = That holds on this computer, from now on. To remove what was read earlier: `{ $command } remove project NAME` in the chat, and `retrocoach tell remove project NAME` here.
projects-look-excluded = Sessions left out because their project's scrubbed name is that of one that you excluded: { $count }.
projects-bound = Reading only the projects that you chose: { $names }. `retrocoach projects` changes that.

agent-installed = Installed. What is new goes to { $account } on { $platform } daily, and just before your retro.
agent-nothing-approved = No project is approved yet, so no logs will be sent. Run `retrocoach push` once.
agent-manager-failed = { $program } failed, so no timer was installed: { $why }. Any other scheduler will do: have it start `retrocoach agent run` every { $minutes } minutes.
agent-uninstalled = The timer and the hook are removed. The pairing stays until you revoke it with `{ $command } devices`.
agent-paired = Paired with { $account } on { $platform }.
agent-paired-offline = Paired with { $account } on { $platform }. The bot has not been reached from here.
agent-timer-on = Timer: active.
agent-timer-stopped = Timer: installed, but not active. Run `retrocoach agent install` again.
agent-timer-off = Timer: not installed. `retrocoach agent install` adds it.
agent-synced = Last push: { $at }
agent-never-synced = Last push: never
agent-trouble = The last scheduled run failed. { $why }
agent-next-retro = Next retro: { $at }
agent-notes = Notes go to { $path }
agent-no-notes = Notes are not fetched. `retrocoach agent install --notes-dir DIR` changes that.
agent-hook-on = Claude Code hook: installed.
agent-hook-off = Claude Code hook: not installed. `retrocoach agent hook` adds it.
hook-installed = Claude Code will show your accepted recommendations when a session starts. The hook is in { $path }; any earlier settings are backed up beside it.
hook-removed = The hook is removed.
hook-settings-unreadable = { $path } is not valid JSON in the form of Claude Code's settings, so it was left alone. Mend it and try again.
advice-title = From your retro, you chose to try:
device-lost-turns = **{ $name }** has work that I lost when I was restored from a backup. To send it again, run `retrocoach push` there. It asks about each project first.
push-lost = The bot was restored from a backup, and has lost these turns. Answer no for a project that you have removed from it since.
push-lost-wait = The bot has lost some turns in a restore. To see them and send them again, run `retrocoach push` without `--yes`.
push-lost-declined = Not sent. `retrocoach push --all` offers them again.
push-lost-elsewhere = The bot has lost some turns in a restore, and they are not in the logs that I may read. To send them again: `retrocoach push PATH`.
