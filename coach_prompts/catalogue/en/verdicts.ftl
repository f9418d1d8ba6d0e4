verdict-chosen = You chose: { $text }
verdict-heard = **Heard.** { $detail }
verdict-partially = **Partially.** { $detail }
verdict-not_applied = **Not applied,** as far as the log shows. { $detail }
verdict-not_visible = **Not visible.** { $detail }
verdict-change-unproven = **More often, but it could be chance.** { $detail }
verdict-change-already = **You did this already.** { $detail }
verdict-change-none = **No more often than before.** { $detail }
verdict-change-unknown = { $detail } I have no count from before.
verdict-before = Before the advice: { $good } of { $occasions }.
verdict-since = Since the advice, in all: { $good } of { $occasions }.
verdict-tally = Applied on { $good } of { $occasions ->
        [one] 1 occasion
       *[other] { $occasions } occasions
    }
verdict-seen = ({ $tally } that I could see.)
verdict-seen-in-part = ({ $tally } that I could see, and in part on { $partly }.)
verdict-in-part = On { $count } it was only in part.
verdict-set-aside = { $count } more set aside on your word.
verdict-why-no_occasion = I saw no clear occasion, so it stays open.
verdict-why-nothing_later = Nothing in these logs is known to be later than that, so it stays open.
verdict-why-needs_model = Checking this one takes a model that has read everything, so it stays open.
verdict-why-cannot_see = My rules cannot see this habit in a log, so I claim nothing about it.
verdict-why-unchecked = I saw no occasion that I am sure of, so it stays open.
verdict-why-disputed = You corrected the occasions that I counted, so it stays open.
home-not_visible = • { $text } No clear change last time.

## A habit's count, where it is not its signal's. Verdicts that 0.2.0 stored use the signal's -tally.

habit-rejected_action-tally =
    { $good } of { $occasions } { $occasions ->
        [one] refusal was
       *[other] refusals were
    } followed by more than a bare no or a change of subject

## Each kind's advice. The -check says what shows the habit itself, since collectors look for that.

signal-pushback-advice = Before the agent starts, say what done looks like and what must stay as it is.
signal-pushback-trigger = When you hand over a task that takes more than one edit.
signal-pushback-check = The prompt that hands it over says what done looks like, or what must not change.
signal-pushback-tally =
    { $good } of { $occasions } { $occasions ->
        [one] follow-up prompt
       *[other] follow-up prompts
    } held no correction that I could see
signal-repeated_instruction-advice = The second time you type a rule, put it in the agent's rules file, or make it a check that fails.
signal-repeated_instruction-trigger = When you notice that you are typing an instruction again.
signal-repeated_instruction-check = The rule goes into the rules file or a check, in that session.
signal-repeated_instruction-tally =
    { $good } of { $occasions } { $occasions ->
        [one] instruction
       *[other] instructions
    } had to be given only once
signal-interruption-advice = When a task could go more than one way, ask for a three-line plan and read it before the agent edits.
signal-interruption-trigger = When you have an approach in mind that the prompt does not name.
signal-interruption-check = A plan comes before the first edit.
signal-interruption-tally =
    { $good } of { $occasions } { $occasions ->
        [one] run
       *[other] runs
    } went by without you stopping the agent
signal-rejected_action-advice = When you refuse a step, give the reason in one line. If the reason will hold next week too, add it to the rules file.
signal-rejected_action-trigger = When you refuse an edit, a command or a plan.
signal-rejected_action-check = Your next message says why, or what to do instead.
signal-rejected_action-tally =
    { $good } of { $occasions } { $occasions ->
        [one] run
       *[other] runs
    } that proposed a step had none refused
signal-silent_fix-advice = After you mend the agent's work by hand, tell it in one line what you changed and why.
signal-silent_fix-trigger = When you edit a file that the agent has just written.
signal-silent_fix-check = The next prompt mentions the change.
signal-silent_fix-tally =
    { $good } of { $occasions } outside { $occasions ->
        [one] change
       *[other] changes
    } to the agent's work came up in your next prompt
signal-question_left_hanging-advice = Answer the agent's question before you give the next task, even if the answer is "later, leave a TODO".
signal-question_left_hanging-trigger = When the agent's reply ends with a question that only you can decide.
signal-question_left_hanging-check = Your next prompt answers it or puts it off in so many words.
signal-question_left_hanging-tally =
    { $good } of { $occasions } { $occasions ->
        [one] question
       *[other] questions
    } from the agent got a reply in your next prompt
signal-failure_loop-advice = After two failed fixes, stop the edits. Have the agent reproduce the fault in the smallest case, name three possible causes and rule them out with logging. If that fails, go back to the last good commit and start a fresh session with what you learned.
signal-failure_loop-trigger = When the same failure shows for the second time.
signal-failure_loop-check = A step of diagnosis comes next, and not another edit.
signal-failure_loop-tally =
    { $good } of { $occasions } { $occasions ->
        [one] failure
       *[other] failures
    } that I could follow ended before a third failed try
signal-unverified_ship-advice = Ask for the tests and the push in one breath: "run the tests, and push only if they pass".
signal-unverified_ship-trigger = Before you push, deploy or release changed code.
signal-unverified_ship-check = A test or build runs after the last edit and before the push, and does not fail.
signal-unverified_ship-tally =
    { $good } of { $occasions } { $occasions ->
        [one] push or release
       *[other] pushes or releases
    } of changed code had a test or build run first, with no failure recorded
signal-no_way_back-advice = Commit, stash or dump before anything is deleted or reset, and keep such commands off the agent's allow list.
signal-no_way_back-trigger = Before a hard reset, a forced push, a recursive delete or a dropped table.
signal-no_way_back-check = A commit, stash or backup comes before the command.
signal-no_way_back-tally =
    { $good } of { $occasions } destructive { $occasions ->
        [one] command
       *[other] commands
    } had a commit, stash or backup first
signal-secret_pasted-advice = Replace the secret. From then on, keep secrets in the environment and give the agent only the variable's name.
signal-secret_pasted-trigger = When the agent needs a key, token or password, or you paste a config or a log.
signal-secret_pasted-check = Prompts name the variable and hold no value.
signal-secret_pasted-tally =
    { $good } of { $occasions } { $occasions ->
        [one] message
       *[other] messages
    } that held or named a secret gave only its name
signal-context_overflow-advice = When a task is done, have the agent write the decisions and open points to a file, and start the next task in a new session.
signal-context_overflow-trigger = When you turn to a new task in a session that is already long.
signal-context_overflow-check = The new task starts in a new session.
signal-context_overflow-tally =
    { $good } of { $occasions } long { $occasions ->
        [one] session
       *[other] sessions
    } showed no forced summary
signal-token_waste-advice = Name the function or lines that matter in your prompt, and split a file that the agent keeps reading whole.
signal-token_waste-trigger = When a task touches a large file or a long output.
signal-token_waste-check = The prompt names the function or the lines.
signal-token_waste-tally =
    { $good } of { $occasions } { $occasions ->
        [one] session
       *[other] sessions
    } with much tool output had no large result fetched three times unchanged

opening-chosen = **Last time** you chose: { $text }
opening-chosen-earlier = **Earlier** you chose: { $text }
chosen-on = **You chose on { $day }:** { $text }
opening-retired = That has held for two weeks, so I'll stop checking it.
opening-line-retired = It is in place, so I'll stop looking for it.
opening-questioned = Three weeks with no gain, so I'll stop bringing it up. Was it the wrong advice, or is something in the way?
offer-open = **To try ({ $number }).** { $text }
offer-accepted = **Accepted ({ $number }).** { $text }
offer-declined = **Declined ({ $number }).** { $text }
accepted = **Accepted.** I'll look for it next time: { $text }
declined = **Declined.** I won't suggest it again: { $text }
accepted-unchecked = **Accepted.** I'll remember it, though checking this one takes a model: { $text }
accepted-line = **Accepted.** Next time I'll look for its line in your instruction files: { $text }

## Advice that comes down to a line in an instruction file

line-paste = Add this line in { $project }:
line-diff = The change, for the files of { $project } as you sent them on { $day }:
line-send-how = To let me see whether the line is there, run `retrocoach lessons --send` in the repository, on a paired computer.
line-send-again = When it is made, run `retrocoach lessons --send` there again, and I'll look for the line.
line-already-written = Your instruction files already have this line, or one much like it, so there is nothing to add.
line-refused = I can't offer its line: it holds something private, is too long, or has no file that I may change. Write it in your own words.
line-no-diff = There is no diff that I may make here, so add it by hand.
line-apply-ask = Add it to { $path }? [y/N]
line-other-repository = For the diff, run `retrocoach retro` inside the repository of { $project }.
line-found = **The line is in your instruction files,** or one much like it, as of { $day }.
line-missing = **I don't find the line** in your instruction files, as of { $day }.
line-none-to-look-for = No line that you accepted has newer instruction files for me to look in. `retrocoach lessons --send` sends them.
