# The texts of entries in the table of actions. handlers/core/entry.py says what each is for.

about-retro = Start a retro
example-retro = retro 14

about-week = See where your week went
example-week = week

about-history = Your earlier retros and notes
example-history = history

about-report = Get your progress as a page
example-report = report

about-snooze = Put the retro off for a while
example-snooze = snooze 2d

about-skip = Skip the next weekly retro
example-skip = skip

about-pause = Stop the weekly retros
example-pause = pause

about-resume = Turn the weekly retros back on
example-resume = resume

about-schedule = The day and time of your retro
example-schedule = schedule thu 16:00 Europe/Berlin

about-status = Your next retro, and who has seen what
example-status = status

about-memory = What I remember about you
example-memory = memory delete 2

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
example-mute = mute verification

about-unmute = Raise a muted criterion again
example-unmute = unmute verification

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

about-start = How to begin
example-start = start

about-help = What I can do
example-help = help
