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

about-cohort-missing = See who has not submitted
example-cohort-missing = cohort missing

about-cohort-remind = Remind those who have not submitted
example-cohort-remind = cohort remind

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
