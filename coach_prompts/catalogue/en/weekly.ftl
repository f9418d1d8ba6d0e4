# The schedule, and the person's controls.

plain = { $text }
moment = { $day }, { $time }

## The schedule

every-monday = Mondays
every-tuesday = Tuesdays
every-wednesday = Wednesdays
every-thursday = Thursdays
every-friday = Fridays
every-saturday = Saturdays
every-sunday = Sundays
schedule-when = { $day } at { $time }, { $zone }
schedule-offer = I'll turn up by myself on **{ $when }**; `{ $command } schedule thu 10:00` moves that. Pair your laptop, and raw logs need never leave it.
schedule-offer-no-zone = I'll turn up by myself on **{ $when }**. What is your time zone? Reply with its city, such as `Berlin` or `America/New_York`, whenever you like.
schedule-next = Next retro: { $at } ({ $when }).
schedule-paused = Weekly retros are paused.
schedule-paused-until = Weekly retros are paused until { $day }, and then resume by themselves.
zone-set = Your time zone is now { $zone }. Weekly retros are paused.
schedule-needs-chat = Retros come by themselves only in a chat. Here, run `retrocoach retro` when you want one.
schedule-how = `{ $command } schedule fri 16:00 Europe/Berlin` sets any of day, time and zone. Also: `snooze 2d`, `skip`, `pause`, `resume`.
schedule-unclear = I can't read “{ $words }” as a day, a time or a time zone, so nothing has changed. For a zone, name the city that it is called after, such as Berlin or Los Angeles.
schedule-skipped = I'll skip one week; its work goes into the retro after. { $text }
paused = Paused. I won't write until you do. `{ $command } resume` turns weekly retros back on.
paused-until = Paused until { $day }, when weekly retros resume by themselves. `{ $command } resume` ends the pause sooner.
snooze-how = Say for how long: `{ $command } snooze 3h` or `{ $command } snooze 2d`.
snoozed = I'll bring it up again on { $at }.
snooze-over = That retro no longer waits for you, so there is nothing to snooze.
reminder = This retro is still here when you have five minutes. I won't remind you again.
ask-to-pause = My last three weekly messages went unanswered. I'll stay quiet until you reply. Shall I pause?
no-fresh-logs = It's retro time, but I have no new logs from you.
no-fresh-logs-how = Drop them here: as they are, or from a paired laptop with `retrocoach seal -o week.sealed`. `{ $command } pair` sets one up.
no-fresh-logs-paired = Your laptop is syncing. If you did work, run `retrocoach push` there: a new project waits for your yes.
device-unsynced = { $name } has not synced since { $day }. Run `retrocoach push` there; what it sends late goes into the next retro.
unfinished-retro = Your retro for week { $week } has no notes. I can still write them.

## Buttons that give a command

do- = Start a retro
do-pair = Pair my laptop
do-pause = Pause
do-snooze = { button-snooze }
do-resume = Keep going
do-skip = Skip one week
do-memory = Memory
do-history = History
do-devices = Devices
button-snooze = Snooze a day
typed-snooze = snooze
button-skip = Skip
typed-skip = skip

## What is held

status-logs = { $sessions ->
        [0] I hold no logs of yours.
        [one] I hold 1 session, for { $days } days from when it arrived.
       *[other] I hold { $sessions } sessions, each for { $days } days from when it arrived.
    } { $fresh ->
        [0] {""}
        [one] 1 prompt waits for the next retro.
       *[other] { $fresh } prompts wait for the next retro.
    }
status-retro-open = Your retro of { $day } is open.
status-reach = Logs last arrived on { $at }, and reach up to { $until }. Later work has not come yet: drop its logs here, or push from your laptop.
status-arrived = Logs last arrived on { $at }.
status-tracking = **Trying:** { $text }
status-device = { $name } last synced on { $at }.
status-device-silent = { $name } has not synced yet.
status-spent = Your retros have cost ${ $usd } this month, of at most ${ $cap }.
history-open = { $number }. **{ $week }**, { $day }: { $prompts } prompts, no notes yet
history-noted = { $number }. **{ $week }**, { $day }: { $prompts } prompts, with notes
history-skipped = { $number }. **{ $week }**, { $day }: { $prompts } prompts, skipped
history-how = `{ $command } history 1` gives that retro's notes.
history-notes = Here are your notes from the retro of { $day }.
history-empty = You have had no retro yet. Drop your logs here to have the first.
remove-upload = { $number }. { $name }, { $day }: { $sessions ->
        [one] 1 session
       *[other] { $sessions } sessions
    }
remove-how = Projects: { $projects }
    `{ $command } remove 1` removes an upload and `{ $command } remove project NAME` a project, with every quote from it. `{ $command } forget` erases everything.
remove-nothing = I hold no logs of yours. `{ $command } forget` erases whatever else I hold.
remove-not-found = I have no upload or project “{ $words }”.
removed-upload = Removed { $name }, and every quote from it that I held. What I have already sent you stays where it is.
removed-project = Removed { $name }, and every quote from it that I held. What I have already sent you stays where it is. If a laptop is paired, exclude the project there too, or new work on it will arrive.
export-readable = Everything I hold about you, to read.
export-whole = The same, record by record, with settings and stored model answers.
export-title = What Retrocoach holds about you
export-memory = Memory
export-retro = Retro of { $week }
export-logs = Scrubbed logs
export-person = You:
export-coach = Coach:

## The home page

home-next = **{ $text }**
home-recommendations = **What you are trying**
home-no-recommendations = Nothing yet. Accept a recommendation in a retro, and it shows here.
home-unchecked = • { $text }
home-heard = • { $text } **Heard** last time.
home-partially = • { $text } **Partially** last time.
home-not_applied = • { $text } **Not applied** last time.
home-settings = **Settings**
