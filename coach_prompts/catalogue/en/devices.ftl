## Pairing and devices, in the chat.

pair-intro = Run this on the computer where you work with your coding agent:
pair-line = `retrocoach pair { $code }`
pair-then-push = Then `retrocoach push` shows what it would send and asks you first, and `retrocoach agent install` does it daily. Raw logs stay on that computer.
pair-then-seal = Then `retrocoach seal -o week.sealed` shows what it would hold and writes a file to drop here. Raw logs stay on that computer.
pair-terms = The line works once, within { $minutes } minutes. Keep it to yourself: whoever uses it can send logs as you and fetch your notes.
pair-needs-chat = Pairing joins a computer to a bot. Type `{ $command } pair` in your chat with that bot.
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
refused-unreadable = It holds no session that the bot can read. Update Retrocoach on both ends.
refused-no-length = The request does not state its length. A proxy in front of the bot must pass Content-Length on.
refused-too-fast = The bot is getting too much at once. Nothing is lost: push again later.
