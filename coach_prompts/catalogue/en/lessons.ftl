## The report

lessons-heading = Lessons for { $project }
lessons-coverage = { $sessions ->
        [one] 1 session
       *[other] { $sessions } sessions
    }, { $prompts ->
        [one] 1 prompt
       *[other] { $prompts } prompts
    }
lessons-files = Instruction files: { $files }.
lessons-no-files = The repository has no instruction files yet.
lessons-files-unread = I could not read this project's instruction files, so I can't tell what they already say, and there are no diffs. In the repository, run `retrocoach lessons` for diffs there, or `retrocoach lessons --send` to let me read the files.
lessons-files-as-of = The diffs are for the files of { $project } as you sent them on { $day }.
lessons-some-files-unread = Left out as links, unreadable or too large: { $files }.
lessons-no-model = No model was used. Rules look for what you repeated, check the written rules, and measure token waste.
lessons-untraced = { $count ->
        [one] 1 correction or silent fix was not traced to a cause
       *[other] { $count } corrections or silent fixes were not traced to a cause
    }: that takes a model (RETROCOACH_MODEL).
lessons-gaps = { $trouble } Only rules read these parts: { $parts }.
lessons-routed-by-rules = { $trouble } Rules chose where some or all of these lessons go, and cannot tell a one-off from a pattern.
lessons-dropped = { $count ->
        [one] 1 finding was dropped
       *[other] { $count } findings were dropped
    } for failing the check against the logs.
lessons-nothing = I found nothing that calls for a change to the instruction files.
lessons-nothing-by-rules = The rules found no repeated instruction that calls for a change to the instruction files.
lessons-no-action = No action

lesson-repeated-title = You gave the same instruction { $times } times
lesson-repeated-what = An instruction in a prompt lasts for that session at most, so you had to give it again.
lesson-wish-look_only = When asked only to check or explain something, answer and change no file.
lesson-wish-simple = Choose the simplest solution that does what was asked.
lesson-wish-distinct_tests = Before adding a test, look for one that covers the same behaviour, and extend that instead.
lesson-wish-distinct_code = Before adding a function, look for one that does the same, and reuse that instead.
lesson-rule = **Rule:** { $rule }
lesson-use = **Use:** { $rule }
lesson-cause = **Cause:** { $cause }
lesson-cause-source_missing = No instruction file that I read covers this.
lesson-cause-source_unclear = { $guide } covers this, but not clearly.
lesson-cause-drift = The rule is written down, and was not followed.
lesson-cause-one_off = A one-off.
lesson-written = { $guide } already says:
lesson-goes = **Goes to:** { $place }. { $why }
lesson-place-check = a CI check
lesson-place-conventions = the conventions file
lesson-place-skill = a skill
lesson-place-template = the spec template
lesson-place-ticket = the ticket
lesson-place-file = { $place }, { $path }
lesson-why-check = A check fails whether or not anyone remembers the rule.
lesson-why-conventions = The agent reads that file at the start of every session.
lesson-why-skill = The agent loads the steps when the task comes up, and need not work them out again.
lesson-why-template = The question is then answered before the work begins.
lesson-why-ticket = It concerns this piece of work only.
lesson-raised = It landed in { $place } and keeps being broken.
lesson-merits = Worth a skill because { $merits }.
lesson-merit-frequent = it came up repeatedly
lesson-merit-complex = it takes many steps
lesson-merit-brittle = a step failed on the way
lesson-theme = Theme: { $theme }
lesson-user-level = This file is outside the repository, so I never write it. Make the change by hand, or apply the diff from your home folder.
lesson-no-diff-files_unread = No diff, as the files were not read.
lesson-no-diff-already_written = No diff: writing it a second time would not help. If it was there at the time, have a command check it, or reword it to say when it applies.
lesson-no-diff-bad_path = No diff: the proposed file is not one that a lesson may change.
lesson-no-diff-bad_anchor = No diff: the lines that it was to change are not in the file exactly once.
lesson-no-diff-bad_edit = No diff: the proposed text was too long, or would have broken the file.
lesson-no-diff-private = No diff: it would have written or shown something that scrubbing removes. Make the change by hand.
lesson-no-diff-no_edit = No diff: I have no edit that would work as it stands.
lesson-no-diff-landed = Its lesson has landed since.
lesson-no-diff-no_skill = It went well, but is not worth a skill yet.

## Chores

lesson-chore-title = You asked for the same chore { $times } times
lesson-chore-what = It came up in { $sessions } sessions.
lesson-why-chore = You then type only its name, after / in Claude Code or $ in Codex, and keep its wording in one place.
lesson-no-diff-has_skill = The repository has a skill for it. Type its name after / in Claude Code, or $ in Codex.
skill-arguments = Apply this to what I name after the skill's name, or else to the current work.
skill-usual-commands = This usually takes these commands:

## Rules that could go

removals-heading = Rules that could go
removal-stale = **Stale.** { $path } says "{ $rule }", but I find no { $other } in the repository.
removal-doubled = **Doubled.** { $path } says "{ $rule }", and { $other_path } already says "{ $other }"
removal-contradicted = **Contradicted.** { $other_path } says "{ $other }", but { $path } says "{ $rule }"
removal-ask = Remove this rule from { $path }? [y/N]
removals-in-report = { $count ->
        [one] 1 written rule looks
       *[other] { $count } written rules look
    } doubled or contradicted. The report has them.

## Token waste

waste-heading = Token waste
waste-usage = { $sessions ->
        [one] 1 session records its usage
       *[other] { $sessions } sessions record their usage
    }: { $tokens }.
waste-tokens = { $fresh } tokens of new input, { $cached } read from the cache and { $output } of output
waste-no-usage = These logs record no token usage.
waste-none = I found no re-reads, huge outputs, loops or work past a compaction.
waste-more = { $count ->
        [one] 1 more case is
       *[other] { $count } more cases are
    } listed by `retrocoach lessons --format json`.
waste-reread = **Read again, unchanged:** { $subject }, { $times ->
        [one] once more
       *[other] { $times } more times
    }, about { $characters } characters as logged.
waste-reread-remedy = Tell the agent which part matters, or put what it keeps looking up in the conventions file.
waste-huge_read = **Large read:** { $subject }, about { $characters } characters as logged{ $times ->
        [one] {""}
       *[other] {" "}in { $times } reads
    }.
waste-huge_read-remedy = Name the function in your prompt, so that the agent reads a range. A file that is often needed is worth splitting.
waste-huge_output = **Large output:** { $subject }, about { $characters } characters as logged{ $times ->
        [one] {""}
       *[other] {" "}in { $times } runs
    }.
waste-huge_output-remedy = Have the agent ask for less: a narrower search or range, a quiet flag, or the output in a file of which it reads the end.
waste-huge_output-remedy-hook = Git itself prints little here, so this is probably a hook. Make the hook print only what fails.
waste-loop = **Loop:** { $subject } failed the same way { $times } times, with about { $characters } characters of output as logged.
waste-loop-remedy = After a second identical failure, stop the agent and ask for the cause before any further edit.
waste-compaction = **Past compaction:** { $times ->
        [one] 1 more prompt
       *[other] { $times } more prompts
    } followed in the same session{ $tokens }.
waste-compaction-used = , using { $tokens }
waste-compaction-remedy = Not all of that is waste, but the agent worked on from a summary. Have it write the state to a file, and start the next task in a new session.

## The ledger

ledger-heading = Did the lessons hold?
ledger-empty = No lesson has landed yet. Once one has, I compare how often its theme comes up before and after.
ledger-line = **{ $theme }**, in { $place } since { $day }: { $trend } Before: { $before }. After: { $after }.
ledger-short = **Lesson: { $theme }.** { $trend } It came up in { $before } before it landed, and { $after } since.
ledger-unmeasured = **{ $theme }**, in { $place } since { $day }: too early to tell. It is not in any dated session or pull request that was read whole.
ledger-count-session = { $hits } of { $total ->
        [one] 1 session
       *[other] { $total } sessions
    }
ledger-count-pull_request = { $hits } of { $total ->
        [one] 1 pull request
       *[other] { $total } pull requests
    }
ledger-rate = { $count } ({ $percent }%, 95% interval { $low }–{ $high }%)
ledger-no-rate = nothing read
ledger-trend-too_early = Too early to tell.
ledger-trend-dropped = It comes up less often.
ledger-trend-persists = It keeps being broken.
ledger-trend-unclear = No drop beyond what chance could explain.
ledger-raise = `{ $command } lessons` proposes a firmer place for it.
ledger-landed = Noted: the lesson on { $theme } has landed. From now on I count how often it comes back.
ledger-undo-how = `{ $command } lessons undo { $theme }` takes that back.
ledger-undone = Taken back: the lesson on { $theme } has not landed. I changed no file.
ledger-undone-last = Taken back: the lesson on { $theme } counts from its earlier landing on { $day }. I changed no file.
ledger-undo-which = Nothing was taken back. Name a lesson that has landed: { $themes }.
ledger-not-counted = Good. I count only mistakes, so there is nothing to measure for that one.
ledger-doubtful = In { $count } of those since, a finding failed the check of its quotes. It may have been this mistake.
ledger-uncounted = { $trouble } So not all of these sessions are counted for your lessons. `{ $command } lessons` reads them.
ledger-waiting = Proposed, and not yet landed: { $themes }.
ledger-unknown = I have proposed no change by that number or theme: { $words }. Ask for the lessons first, and take it from there.

## In chat

lessons-no-logs = I hold no logs of yours to draw lessons from.
lessons-no-project = I hold no logs of { $words }. I have: { $projects }.
lessons-help = `{ $command } lessons` reads the logs that I hold, and `lessons PROJECT` one project's. `lessons landed 1` says that you made a change, `lessons undo 1` takes that back, `lessons ledger` shows whether it held, `lessons lines` looks for the lines of advice that you accepted, and `lessons drop files` removes the instruction files that you sent.
lessons-brief = **{ $number }. { $title }** { $rule } Goes to { $place }.
lessons-report = The report, with the evidence and all else that I found.
lessons-landed-how = When you have made a change, tell me with `{ $command } lessons landed 1`, and I will measure whether it holds.
lessons-landed-how-by-theme = When you have made the first change, tell me with `{ $command } lessons landed { $theme }`, and I will measure whether it holds. The report gives each lesson's theme.
lessons-files-dropped = I no longer hold any instruction files of yours.
lessons-files-received = Your computer sent the instruction files of { $project }. `{ $command } lessons` will read them for { $days } days.

## In the terminal

lessons-other-projects = Left out, as they are not of this repository: { $projects }. `--project NAME` chooses otherwise.
lessons-not-this-repository = None of these sessions is of a project called { $name }. They are of: { $projects }. Give the right folder with `--repo DIR`, or choose with `--project NAME`.
lessons-taken-as-this = No session is of a project called { $name }, so all are taken to be of this repository: { $projects }.
lessons-home-folder = This is your home folder, not a repository. Run the command in one, or give one with `--repo DIR`.
lessons-no-patch = There is no diff, so the patch is empty. Without `--format patch` the report says why.
lessons-apply-ask = Apply lesson { $number } to { $path }? [y/N]
lessons-applied = Wrote { $path }.
lessons-refused-changed = Not applied: { $path } has changed since it was read. Run the command again for a new diff.
lessons-refused-outside = Not applied: { $path } is a link, or lies outside the repository.
lessons-refused-overlap = Lesson { $number } no longer fits { $path } after the changes before it. Run the command again once those are made.
lessons-refused-fault = Not applied: { $path } could not be written ({ $why }).
lessons-by-hand = For a change that you make yourself, `retrocoach lessons --landed THEME` starts the count.
lessons-save-ask = Save this report as { $path }? [y/N]
lessons-saved = Saved the report as { $path }.
lessons-not-saved = The report was not saved as { $path } ({ $why }). Choose another name with `--save FILE`.
lessons-send-preview = These instruction files of { $project } would go, scrubbed and sealed, to { $account } on { $platform }, where the bot's model may read them:
lessons-send-file = {"  "}{ $path }, { $characters } characters
lessons-send-ask = Send them, this once? [y/N, or "show" to read them as they would go]
lessons-send-too-large = These instruction files come to more than { $most } MB, so nothing was sent. `retrocoach lessons` reads them here.
lessons-send-declined = Nothing was sent.
lessons-sent = Sent. `/retro lessons` now reads them. Send them again when they have changed.
