## What the coach says about each kind of signal when no model is in use.
##
## -title, -seen and -question get $count (signals), $occasions and $sessions (those with the signal), and
## $times and $subject of the occasion that is quoted. -tally and -well get $good and $occasions.
## -suggested is a line for the agent's instruction file.

signal-grown = The rate is { $now }%, up from { $before }% in your earlier sessions.
signal-tokens = In the session quoted here, the model read { $millions } million tokens, cached ones included.

signal-pushback-name = correcting the agent
signal-pushback-title =
    { $times ->
        [one] You had to correct the agent.
       *[other] One piece of work took several corrections.
    }
signal-pushback-seen =
    { $times ->
        [one] A prompt on `{ $subject }` reads as a correction of the agent.
       *[other] In one session on `{ $subject }`, { $times } of your prompts correct the agent or report a fault in its work.
    }{ $count ->
        [one] {""}
       *[other] {" "}In all, I count { $count } in { $occasions } follow-up prompts.
    }
signal-pushback-question = What would the agent have needed up front: a rule, a check it can run, or a fact that only you had?

signal-repeated_instruction-name = repeating an instruction
signal-repeated_instruction-title = You gave the same instruction again.
signal-repeated_instruction-seen =
    You said “{ $subject }” { $times ->
        [2] twice
       *[other] { $times } times
    }, in these words or others.{ $count ->
        [one] {""}
       *[other] {" "}In all, { $count } instructions came up more than once.
    }
signal-repeated_instruction-question = Where could this be written down so that you need not say it again? If it already is, why does it not hold?

signal-interruption-name = stopping the agent
signal-interruption-title = You stopped the agent mid-run.
signal-interruption-seen =
    { $count ->
        [one] You stopped the agent once before it had finished.
       *[other] You stopped { $count } of the agent's { $occasions } runs before they had finished. This is one of them.
    }
signal-interruption-question = What did you see that made you stop it, and how could the prompt have said that up front?

signal-rejected_action-name = refusing a step
signal-rejected_action-title = You refused a step that the agent proposed.
signal-rejected_action-seen =
    { $count ->
        [one] Once, the agent was about to do something and you said no.
       *[other] { $count } times, the agent was about to do something and you said no. This is one of them.
    }
signal-rejected_action-question = What had you seen there that the agent had not, and how would it know next time?

signal-silent_fix-name = fixing without telling
signal-silent_fix-title = The agent's work was changed without a word to it.
signal-silent_fix-seen =
    `{ $subject }` was changed from outside after the agent wrote it, and I see no mention of that in your next prompt.{ $count ->
        [one] {""}
       *[other] {" "}I see { $count } such changes.
    }
signal-silent_fix-question = If that change was yours, what had the agent got wrong, and what keeps it from doing so again?
signal-silent_fix-well =
    When the agent's work was changed by hand, you told it so { $occasions ->
        [one] in your next prompt
       *[other] { $good } of { $occasions } times
    }.

signal-question_left_hanging-name = leaving a question open
signal-question_left_hanging-title = A question was left hanging.
signal-question_left_hanging-seen =
    The agent asked you something{ $times ->
        [one] {""}
        [2] {" "}twice
       *[other] {" "}{ $times } times
    }, and you went on to something else. I see no answer in the prompts that follow{ $count ->
        [one] {""}
       *[other] ; { $count } of its { $occasions } questions went that way
    }.
signal-question_left_hanging-question = What did you decide about that, and where is the decision now?

signal-failure_loop-name = going in circles
signal-failure_loop-title = The same failure kept coming back.
signal-failure_loop-seen =
    The same thing failed { $times } times running, in `{ $subject }`.{ $count ->
        [one] {""}
       *[other] {" "}I see { $count } such loops{ $sessions ->
            [one] {" "}in one session
           *[other] {" "}across { $sessions } sessions
        }.
    }
signal-failure_loop-question = After the second failure, what would have tested the guess at its cause before another fix was tried?

signal-unverified_ship-name = shipping unchecked
signal-unverified_ship-title = Code went out, and I see no passing check.
signal-unverified_ship-seen =
    { $count ->
        [one] Code was changed and then sent out with `{ $subject }`.
       *[other] Changed code was pushed or released { $occasions } times.
    } { $count ->
        [one] I see
       *[other] For { $count } of those I see
    } no passing test or build in the log after the last edit.
signal-unverified_ship-question = How did you know that it worked when it went out?
signal-unverified_ship-well =
    { $occasions ->
        [one] When changed code went out, a test or build had run since the last edit.
       *[other] { $good } of { $occasions } times that changed code went out, a test or build had run since the last edit.
    }

signal-no_way_back-name = no way back
signal-no_way_back-title = A step was taken that is hard to undo.
signal-no_way_back-seen =
    `{ $subject }` ran, and I see no commit, stash or backup in the log that would bring back what it removed.{ $count ->
        [one] {""}
       *[other] {" "}I see { $count } such commands.
    }
signal-no_way_back-question = If that had taken something you needed, how would you have got it back?
signal-no_way_back-well =
    { $occasions ->
        [one] A commit, stash or backup came before the one destructive command that I saw.
       *[other] A commit, stash or backup came before { $good } of { $occasions } destructive commands.
    }

signal-secret_pasted-name = pasting a secret
signal-secret_pasted-title = A secret went into the chat.
signal-secret_pasted-seen =
    { $count ->
        [one] One of your messages
       *[other] { $count } of your messages
    } held what looks like a key or password. I see only a placeholder, but the original is in the agent's log and has probably reached its provider.
signal-secret_pasted-question = What does it unlock, and what would it take to replace it today?

signal-context_overflow-name = overlong sessions
signal-context_overflow-title = A session outgrew the agent's memory.
signal-context_overflow-seen =
    One session on `{ $subject }` filled the agent's memory { $times ->
        [one] once
        [2] twice
       *[other] { $times } times
    }, and each time it went on from a summary. By the last, you had got to the prompt below.{ $count ->
        [one] {""}
       *[other] {" "}In all, { $count } sessions filled it.
    }
signal-context_overflow-question = Where in that session did one task end and the next begin, and what kept you from starting afresh there?

signal-token_waste-name = reading it all again
signal-token_waste-title = The agent read the same thing over and over.
signal-token_waste-seen =
    The agent took in `{ $subject }` { $times } times in one session, at the same length each time.{ $count ->
        [one] {""}
       *[other] {" "}I see such rereading in { $count } sessions.
    }
signal-token_waste-question = What was it looking for there, and how could you have pointed it to that part?

signal-review_relayed-name = pasting review comments
signal-review_relayed-title = You carry review comments to the agent by hand.
signal-review_relayed-seen =
    { $count ->
        [one] One of your prompts reads as a pasted review comment.
       *[other] At least { $count } of your prompts are pasted review comments, { $sessions ->
            [one] all in one session
           *[other] across { $sessions } sessions
        }.
    } This one is from your work on `{ $subject }`.
signal-review_relayed-question = What do you add by passing them on yourself, and which could a review before the push have caught?
signal-review_relayed-advice = Have the agent fetch all the review comments at once and say which it would fix. You then only decide.
signal-review_relayed-trigger = When a review of your pull request comes in.
signal-review_relayed-check = The agent fetches the comments, and no prompt holds a pasted one.
signal-review_relayed-suggested = When asked about a review, fetch all open comments of the pull request with the gh command, and say which you would fix and why before you edit.
signal-review_relayed-tally = The agent fetched review comments itself in { $good } of { $occasions } cases

signal-ci_relayed-name = reporting failed checks
signal-ci_relayed-title = You are the one who tells the agent that a check fails.
signal-ci_relayed-seen =
    { $count ->
        [one] One of your prompts tells
       *[other] At least { $count } of your prompts tell
    } it that CI, a test or a build fails{ $sessions ->
        [one] {""}
       *[other] , across { $sessions } sessions
    }. This one is from your work on `{ $subject }`.
signal-ci_relayed-question = Which one command would have shown the agent these failures before you saw them?
signal-ci_relayed-advice = Have the agent run what CI runs before it says done, and read CI's result itself after a push.
signal-ci_relayed-trigger = When the agent finishes a change, or pushes one.
signal-ci_relayed-check = The agent asks CI for its result, and no prompt has to report a failure.
signal-ci_relayed-suggested = Before you say that work is done, run the checks that CI runs. After a push, wait for CI, read the log of any failed job and fix it.
signal-ci_relayed-tally = { $good } of { $occasions } times that a check's result had to be brought in, the agent fetched it itself

signal-output_relayed-name = pasting terminal output
signal-output_relayed-title = You run things and carry the output back.
signal-output_relayed-seen =
    { $count ->
        [one] One of your prompts holds
       *[other] At least { $count } of your prompts hold
    } pasted terminal output{ $sessions ->
        [one] {""}
       *[other] , across { $sessions } sessions
    }. This one is from your work on `{ $subject }`.
signal-output_relayed-question = What keeps the agent from running that itself and reading the result?
signal-output_relayed-advice = Give the agent the command instead of its output, and let it run it until it works.
signal-output_relayed-trigger = When you are about to copy output from a terminal.
signal-output_relayed-check = The agent runs the program itself, and no prompt holds its output.
signal-output_relayed-suggested = After you write or change a script or command, run it and read its output. If you cannot run it, say what you lack.

signal-false_green-name = red after green
signal-false_green-title = The agent said green, and then you saw red.
signal-false_green-seen =
    In your work on `{ $subject }` it said that its checks passed. Before any further edit, you told it of one that failed.{ $count ->
        [one] {""}
        [2] {" "}That happened twice.
       *[other] {" "}That happened { $count } times.
    }
signal-false_green-question = Why did it pass for the agent and fail for you?
signal-false_green-advice = Tell the agent which full check decides "done", and have it name the command that it ran.
signal-false_green-trigger = When the agent says that the tests pass.
signal-false_green-check = No failing check is reported just after such a claim.
signal-false_green-suggested = Say that checks pass only after running the full set that CI runs, after your last edit. Name the command, and anything that you skipped.

signal-repeated_chore-name = retyping a chore
signal-repeated_chore-title = You keep asking for the same chore.
signal-repeated_chore-seen =
    You typed this request, or one like it, { $times ->
        [one] once
       *[other] { $times } times
    } in one week, in three sessions or more.
signal-repeated_chore-question = Should the agent do this unasked? If not, what would a saved command for it say?
signal-repeated_chore-advice = Write the chore down once: as a rule if it should always happen, or as a saved command if you choose when.
signal-repeated_chore-trigger = When you type a request for the third time in a week.
signal-repeated_chore-check = The request is no longer typed out in session after session.

signal-unplanned_change-name = no plan first
signal-unplanned_change-title = A large change began with no plan.
signal-unplanned_change-seen =
    On `{ $subject }`, this prompt led to edits in { $times } source files, and I see no plan before them in that session.{ $count ->
        [one] {""}
       *[other] {" "}I see { $count } such changes.
    }
signal-unplanned_change-question = Did you expect it to reach that far, and what would you have struck from a plan?
signal-unplanned_change-advice = Have the agent list the files and its approach before a change that may spread.
signal-unplanned_change-trigger = When a task may touch more than a handful of files.
signal-unplanned_change-check = A plan comes before the edits.
signal-unplanned_change-suggested = If a change will touch more than five source files, list them with your approach and wait for a yes before you edit.

signal-stale_session-name = resuming large sessions
signal-stale_session-title = A large session was taken up again after a long break.
signal-stale_session-seen =
    A session on `{ $subject }` was already large when you came back to it, and it took { $times } more prompts, starting with this one.{ $count ->
        [one] {""}
       *[other] {" "}I see { $count } such sessions.
    }
signal-stale_session-question = What did that work need from the old session that a ten-line note would not have held?
signal-stale_session-advice = Before you leave a large session, have the agent write a short handover note. Start the next one from that note.
signal-stale_session-trigger = When you come back to a large session after a long break.
signal-stale_session-check = The work goes on in a new or compacted session.
