# The texts of entries in the table of actions. handlers/core/entry.py says what each is for.

about-retro = Start a retro
example-retro = retro 14

about-week = See where your week went
example-week = week

about-history = Your earlier retros and notes
example-history = history 1

about-report = Get your progress as a page
example-report = report

about-snooze = Put the retro off for a while
example-snooze = snooze 2d

about-skip = Skip the next weekly retro
example-skip = skip

about-pause = Stop the weekly retros
example-pause = pause 2027-01-11

about-resume = Turn the weekly retros back on
example-resume = resume

about-schedule = Your retro's day, time and time zone
example-schedule = schedule thu 16:00 Europe/Berlin

about-status = Your next retro, and who has seen what
example-status = status

about-memory = What I remember about you
example-memory = memory

about-export = Download all that I hold about you
example-export = export

about-remove = Remove an upload or a project
example-remove = remove project shop-api

about-forget = Erase all that I hold about you
example-forget = forget

about-trajectory = How your scores have changed
example-trajectory = trajectory months

about-period = Name a sprint for your scores
example-period = period Sprint 12 2027-01-04 2027-01-15

about-mute = Stop raising one criterion
example-mute = mute result_verification

about-unmute = Raise a muted criterion again
example-unmute = unmute result_verification

about-directness = How I speak: gentle, direct or blunt
example-directness = directness gentle

about-language = Choose my language
example-language = language ru

about-lessons = Rules and checks against repeated mistakes
example-lessons = lessons

about-lessons-drop-files = Delete the instruction files that I hold
example-lessons-drop-files = lessons drop files

about-pr = A retro on one pull request
example-pr = pr https://github.com/acme/shop/pull/7

about-github = Link your GitHub account
example-github = github LOGIN

about-github-unlink = Unlink your GitHub account
example-github-unlink = github unlink

about-retry = Try again what failed
example-retry = retry

about-start = What I do, and how to begin
example-start = start

about-help = What I can do
example-help = help

about-memory-delete = Delete an item from my memory
example-memory-delete = memory delete 2

about-notes = Wrap up the retro and get its notes
example-notes = notes

about-scores = Your scores
example-scores = scores

about-advice = See and accept my advice
example-advice = advice

about-more = What else I saw
example-more = more

about-show = The evidence for a point
example-show = show 1

about-right = Mark a point as right
example-right = right 1

about-wrong = Withdraw a point as wrong
example-wrong = wrong 1 the tests ran in CI

about-deliberate = Mark a point as deliberate, for good
example-deliberate = deliberate 1 it was a spike

about-accept = Accept a piece of advice
example-accept = accept 1

about-decline = Decline a piece of advice
example-decline = decline 1

about-priority = Set your priority for next week
example-priority = priority the billing export

about-dispute = Dispute a point with the instructor
example-dispute = dispute 1 I did run the tests

about-faq = Answers to common questions
example-faq = faq

about-privacy = Who can see what
example-privacy = privacy

about-model = Where data goes, and what a model sees
example-model = model

about-tips = General habits for working with an agent
example-tips = tips reversibility
about-glossary = What a prompt, a session or a diff is
example-glossary = glossary
about-cost = What it costs
example-cost = cost

about-agents = Which coding agents I read
example-agents = agents

about-logs = Where logs are, and how to send them
example-logs = logs

about-grading = How scores are given
example-grading = grading

about-hello = Answer a greeting
example-hello = hello

about-thanks = Answer thanks or a goodbye
example-thanks = thanks

about-ok = Acknowledge a remark that asks for nothing
example-ok = ok

about-cancel = Never mind: change nothing
example-cancel = cancel

