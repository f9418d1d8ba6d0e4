# The texts of entries in the table of actions. handlers/core/entry.py says what each is for.

about-cohort = Your course: deadlines and reviews
example-cohort = cohort

about-cohort-new = Start a cohort for a course
example-cohort-new = cohort new Spring course

about-cohort-leave = Leave the cohort
example-cohort-leave = cohort leave

about-cohort-invite = Get the invitation for students
example-cohort-invite = cohort invite
about-cohort-invite-end = End all invitations to the cohort
example-cohort-invite-end = cohort invite end

about-cohort-period = Set a module's deadline
example-cohort-period = cohort period Module 1 2027-01-15 18:00

about-cohort-missing = See who has submitted and who has not
example-cohort-missing = cohort missing NAME

about-cohort-remind = Remind all who have not submitted, or one
example-cohort-remind = cohort remind NAME

about-cohort-review = End the module and review it now
example-cohort-review = cohort review

about-cohort-queue = Open the drafts that wait for you
example-cohort-queue = cohort queue NAME

about-cohort-all = Approve and send all drafts
example-cohort-all = cohort all

about-cohort-publish = Preview and post the totals in the channel
example-cohort-publish = cohort publish

about-cohort-report = Get the cohort's report
example-cohort-report = cohort report

about-cohort-remove = Take someone out of the cohort
example-cohort-remove = cohort remove NAME

about-cohort-close = Delete the cohort
example-cohort-close = cohort close

about-team = Your team
example-team = team

about-team-new = Start a team
example-team-new = team new Platform

about-team-invite = Get the invitation to the team
example-team-invite = team invite @ann
about-team-invite-end = End all invitations to the team
example-team-invite-end = team invite end

about-team-report = The team's anonymous totals
example-team-report = team report

about-team-company = All teams' totals side by side
example-team-company = team company

about-team-leave = Leave the team
example-team-leave = team leave

about-invite = Invite someone to this bot
example-invite = invite @ann

about-join = Join a group with its code
example-join = join CODE

about-submit = Submit your logs to the instructor
example-submit = submit

about-private = Keep these logs private
example-private = private

## What a yes will do

will-start-cohort = Start the cohort **{ $name }**, with you as its reviewer.{ $pauses ->
        [0] {""}
       *[other] {" "}Your own weekly retro, which you have not used, is paused; `resume` brings it back.
    } For another name, say no and give it in quotes.
will-start-team = Start the team **{ $name }**, with you as its lead. I can't appoint anyone else: `{ $command } team invite reviewer` then gives you an invitation for another lead.
will-leave-led = Leave **{ $name }**, which you run. If nobody else runs it, that closes it for everyone. I'll ask once more.
will-close = Close **{ $name }** for everyone, and delete its totals and what was submitted. I'll ask once more.
will-invite-anew = Give you a new invitation to **{ $name }**, to pass on. Earlier ones for members stop working, also in the channel. Whoever has joined stays.
will-invite-named = Invite { $people } to **{ $name }**. Joining is their own choice.
will-invite-reviewer = Invite one more person to run **{ $name }**. They will see all that you see there.
will-end-invitations = End every invitation to **{ $name }**, the one in its channel too. Whoever has joined stays.
will-share = Post the Join button in the channel of **{ $name }**. Anyone there can use it.
will-set-deadline-new = Add **{ $period }** to { $name }, due **{ $due }**. I'll announce it to the class.{ $assignment }
will-set-deadline-later = Move the deadline of **{ $period }** for everyone in { $name }, from { $old } to **{ $due }**. I'll announce it to the class.{ $assignment }
will-set-deadline-earlier = Make the deadline of **{ $period }** earlier for everyone in { $name }, from { $old } to **{ $due }**. I'll announce it to the class.{ $assignment }
will-set-assignment = Keep **{ $period }** open until { $due }.{ $assignment }
will-have-assignment = {" "}Its assignment: { $text }
will-extend = Give **{ $student }** until **{ $due }** for { $period }. I'll tell only them, and the others' deadline stays.
will-remind = Remind privately that **{ $period }** is due: { $names }. Whoever has submitted gets no reminder.
will-review = End **{ $period }** now, and draft the reviews: { $done } of { $total } have submitted. The others can still submit until you publish, and no review goes out until you approve it.
will-review-again = Draft the reviews that **{ $period }** still lacks. Submitted: { $done } of { $total }.
will-set-sprints = Make the totals of **{ $name }** { $weeks ->
        [0] each month
        [one] each week, counted from { $day }
       *[other] every { $weeks } weeks, counted from { $day }
    }. Its members are told if that is a change.
will-write = Send this to the instructor of { $name }, with your name: “{ $text }”
will-keep-private = Keep the logs that wait out of the course, and hold a retro on them that only you see. To submit them later, drop them again.
