# A student's scores, deadlines, messages to the instructor, and extensions.

## Scores

about-cohort-scores = The scores that your instructor sees
example-cohort-scores = cohort scores
group-do-scores = My scores
cohort-scores = **Scores**
cohort-scores-how = Your instructor sees the same scores. `scores` gives the reason for each.
cohort-scores-none-yet = You have no scores yet.
scores-of = **{ $name }, { $period }.** Your instructor sees the same scores.

## Deadlines

about-deadline = Deadlines, assignments, and what is submitted
example-deadline = deadline
deadline-set = { $name }: **{ $period }** is due { $due }.
deadline-open = { $name }: **{ $period }** is due { $due }. { $logs ->
        [0] You have not submitted yet: drop your logs here.
       *[other] You have not submitted yet.
    }
deadline-submitted = { $name }: you have submitted to **{ $period }**, due { $due }. Your review will come here after that, once the instructor approves it.
deadline-approved = { $name }: **{ $period }** was due { $due }, and you have had its review. No deadline is open.
deadline-late = { $name }: **{ $period }** was due { $due }, but { $logs ->
        [0] you can still submit: drop your logs here.
       *[other] you can still submit.
    }
deadline-missed = { $name }: **{ $period }** was due { $due }, and is closed. I have no submission from you.
deadline-assignment = The assignment for { $period }
deadline-none = No deadline is open.
deadline-will-come = I'll tell you when your instructor sets one.
deadline-reminder = You have { $days ->
        [one] 1 day
       *[other] { $days } days
    } left. I'll remind you a day before, unless you have submitted, and tell you of any new module.
logs-wait = **Your latest logs are here, and wait for you to submit them.** Sessions: { $sessions }. Prompts: { $prompts }. Projects: { $projects }. Your instructor sees nothing of them until you do.

## Writing to the instructor

about-instructor = Write to your instructor
example-instructor = instructor May I hand it in on Monday?
group-do-message = Write to the instructor
message-how = Write to the reviewers of { $name } now: your next message goes to them as it is, with your name. `cancel` sends nothing.
message-which = Nothing is sent yet. Choose the cohort, then write your message.
message-no-cohort = You are a student in no cohort, so there is no instructor for me to write to. You join by their invitation.
message-arrived = **{ $student }** writes, in { $name }:
message-too-many = I have not sent that. I pass on { $count } messages a day; write again tomorrow.
no-such-student = That student is not in { $name }.
student-unknown = I find no “{ $student }” in { $name }.
standing-missing = **{ $student } has not submitted** to { $period }, due { $due }. Logs count only once the student presses Submit.
standing-submitted = **{ $student } has submitted** to { $period }. The review is not drafted yet.
standing-draft = **{ $student } has submitted** to { $period }. The draft waits for you.
standing-held = **{ $student } has submitted** to { $period }. The draft is on hold.
standing-approved = **{ $student } has submitted** to { $period }, and the review is approved.
seen-message = What you wrote to the reviewers of { $group } went to them, last on { $day }.

## Late work

period-missed = **Nothing is submitted:** { $period }, { $name }, is closed. I can ask your instructor for more time, and offer these logs again if you get it. `private` gives you a retro that only you see.
period-closed = **These logs are not submitted:** { $period }, { $name }, is closed. What you submitted earlier stands. `private` gives you a retro that only you see.
period-reviewed = **These logs are not submitted:** you have had your review for { $period }, { $name }, and no other period is open. `private` gives you a retro that only you see.
button-late = Ask for more time: { $period }
late-asked = I have asked the reviewers of { $name } for more time on { $period }. Their answer will come here.
late-arrived = **{ $student }** asks for more time on { $period }, { $name }.
late-not-needed = No period is waiting for your work.
submitted-extended = **Submitted** to { $period }, { $name }, within your extension. Sessions: { $sessions }; prompts: { $prompts }.

about-cohort-extend = Give one student more time
example-cohort-extend = cohort extend NAME 2027-01-18 18:00
group-do-extend = Give 3 days
extend-how = Name a student who has joined, and a future deadline: `{ $command } cohort extend NAME { $example }`. With no date they get 3 days.
extend-whom = Who gets { $count ->
        [one] 1 more day
       *[other] { $count } more days
    }?
extend-whom-until = Who gets until { $until }?
extend-nothing = There is nothing to extend for { $student }: no module waits for their work.
extend-too-early = There is nothing to extend for { $student } by that day: **{ $period }** is not due until { $due }. Name a later day, or:
extended = { $student } now has until { $due } for **{ $period }**, { $name }. I have told them.
extended-after-post = Their draft will come to your queue. The totals that were posted stay as they are.
extended-for-you = { $name }: your instructor has given you until { $due } for **{ $period }**. Drop your logs here, then press Submit.
