# Fixed answers to common questions, and what the bot says when it confirms or does not understand.

confirm = **Shall I do this?**
confirm-lapsed = I got no yes, so `{ $typed }` is not done. Type that to do it.
confirm-expired = That question has passed, so I have done nothing. Ask me again.
will-remove = Remove { $name }, and every quote from it, for good.
will-submit = Submit all the logs that you sent last to your instructor. Sessions: { $sessions }. Prompts: { $prompts }. Projects: { $projects }. To hand in only some, say no, keep these `private`, and drop just the right files again.
will-schedule = Hold your own weekly retro on { $when }.
will-snooze-days = Put the retro off by { $count ->
        [one] 1 day
       *[other] { $count } days
    }.
will-snooze-hours = Put the retro off by { $count ->
        [one] 1 hour
       *[other] { $count } hours
    }.
will-directness = Be { $directness } from now on.
will-mute = Stop raising and scoring { $name }.
will-pause-until = Stop the weekly retros until { $day }, and then resume them.
will-pause = Stop the weekly retros, until you turn them back on.
will-skip = Skip the weekly retro of { $day }, and go on the week after.
button-yes = Yes
button-no = No
word-yes = yes
word-no = no
did-you-mean = I'm not sure what you meant. One of these?
or-did-you-mean = My best guess follows. If you meant something else, say it another way or pick one:
or-ask-again = That is my best guess. If you asked something else, put it another way.
not-understood = I didn't catch that. I hold retros on your coding agent's logs; try one of these, or say it another way.
question-needs-model = With no model I can't answer that in words, and I've left it out of the notes. `show 1` gives the turns behind point 1.
request-again = That is something for me to do, and not for the retro. Send it once more, by itself.
seen-while-reading = Got that. I'm still reading, and will answer it straight after.
scores-none-yet = You have no scores yet. They come with a retro that a model has reviewed, or in a course once the instructor has approved your review.

answer-start-student = **In your course:** drop your logs here, and I ask whether to `submit` them or keep them `private`. You can add more until the deadline. Your review comes here once the instructor has approved it.
answer-privacy-terminal = All that I hold is on this computer, encrypted, with its key beside it. Your notes are plain files.
answer-faq = Ask me anything about myself in your own words, or start with one of these.
answer-tip = **{ $name }.** { $tip }
answer-tips = That is general advice. A retro finds what fits you, and lessons turn your agent's repeated mistakes into rules.
answer-hello = Hello! Ask me for what you need in your own words, or start here.
answer-thanks = Thank you too. I'm here when you need me.
answer-ok = All right. I'm here when you need me.
answer-stray-yes = All right. No question of mine was waiting for a yes, so I have changed nothing.
answer-cancel = All right, I've changed nothing.
pasted-name = pasted conversation
join-how = Send me the code from your invitation, or open its link. Your instructor or team lead has one.
module-name = Module { $number }
nothing-asked = I see no request in that, so I've changed nothing. If you want something, say it or pick one of these.

## A pull request's retro, as it is discussed

pr-point = **{ $number }. { $title }**
pr-point-raised = A reviewer raised this.
pr-point-question = What would have caught this before the review?
pr-coverage = Pull request { $address }
pr-no-scores = A pull request's retro has no scores. They come with a retro on your logs.
history-pull-request = { $number }. **{ $address }**, { $day }: a pull request
