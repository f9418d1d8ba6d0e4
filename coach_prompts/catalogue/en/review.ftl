# How a review is worded, wherever it is shown.

speaker-human = you
speaker-agent = your agent
speaker-tool = tool call
speaker-failed = tool call, failed
speaker-rejected = tool call, refused
speaker-interrupted = tool call, stopped
source-turn = { $speaker } · session { $session }, turn { $turn }
source = { $speaker } · { $project } · session { $session }, turn { $turn }
source-dated = { source } · { $day }
source-brief = { $speaker } · { $project }
source-brief-dated = { source-brief } · { $day }
and-more = { $count } more

## Coverage

coverage = { $sessions ->
        [one] 1 session
       *[other] { $sessions } sessions
    }, { $prompts ->
        [one] 1 prompt
       *[other] { $prompts } prompts
    }, { $projects ->
        [one] 1 project
       *[other] { $projects } projects
    }
coverage-day = { $first }
coverage-days = { $first } to { $last }
coverage-whole = all read
coverage-part-unread = not read in full by the model
coverage-skipped = { $count ->
        [one] 1 file skipped
       *[other] { $count } files skipped
    }
coverage-automated = { $count ->
        [one] 1 scripted or sub-agent session left out
       *[other] { $count } scripted or sub-agent sessions left out
    }
skipped-file = Skipped { $file }: { $why }
unread = session { $session }, turns { $first } to { $last }

caveat-no-model = No model is in use: this comes from rules and counting alone.
caveat-model-failed = { $trouble } So this comes from rules and counting alone.
caveat-unread = { $trouble } Only the rules read these parts: { $parts }.
caveat-dropped = { $count ->
        [one] I dropped 1 of the model's points
       *[other] I dropped { $count } of the model's points
    } for a quote or a claim that I could not confirm in your logs.
caveat-notes-dropped = { $count ->
        [one] 1 entry was
       *[other] { $count } entries were
    } dropped from these notes for a quote or a claim that your logs do not bear out.
caveat-steering = Some log text seems to address a reviewer ({ $source }). Read the scores with that in mind.

trouble-unreachable = The model could not be reached.
trouble-rate_limited = The model's provider is limiting requests just now.
trouble-key_refused = The model's provider refused the API key or credentials; they need checking.
trouble-unknown_model = The provider does not know this model; RETROCOACH_SMALL_MODEL and RETROCOACH_STRONG_MODEL need checking.
trouble-bad_request = The model's server rejected the request; its address and the model names need checking.
trouble-refused = The model refused to answer.
trouble-cut_short = The model's server read only a part of the request. Raise its context window (in Ollama, OLLAMA_CONTEXT_LENGTH) to RETROCOACH_LOCAL_MODEL_CONTEXT.
trouble-too_long = The request was too long for the model's context window.
trouble-cut_off = The model's answer was cut off.
trouble-malformed = The model's answer could not be read.
trouble-review_cap = The spending cap for one review was reached (RETROCOACH_REVIEW_CAP_USD).
trouble-monthly_cap = This month's spending cap was reached (RETROCOACH_MONTHLY_CAP_USD).

moment-by-rule = Also seen: { $name }{ $count ->
        [one] {""}
        [2] , twice
       *[other] , { $count } times
    }.
nothing-to-raise = I found nothing new in these sessions that is worth your time to discuss.
nothing-to-raise-by-rules = My rules found nothing new worth raising in these sessions.

## Follow-up

shares = Your prompts went to { $shares }.

## Scores and recommendations

score = { $score } of 4
score-none = not visible
score-reopened = reopened by your correction
recommendation-trigger = Trigger: { $text }
recommendation-check = What I'll look for: { $text }
status-open = Open.
status-accepted = Accepted.
status-declined = Declined.

## The notes

notes-title = Retro notes, { $week }
notes-themes = Themes
notes-decisions = Decisions in motion
notes-friction = Friction
notes-avoiding = What you might be avoiding
notes-work = Where the work went
notes-momentum = Momentum check
notes-question = One question to sit with
notes-you-said = You said: { $text }
notes-remarks = In your words
notes-corrections = Your corrections
notes-wrong = One of my points was wrong.
notes-deliberate = Deliberate ({ $topic }).
notes-priorities = Your priorities for next week
notes-recommendations = Recommendations
topic-task_framing = framing a task
topic-result_verification = checking results
topic-trust_calibration = trusting the agent
topic-context_management = managing context
topic-work_decomposition = splitting up work
topic-owning_decisions = owning decisions
topic-changing_approach = changing approach
topic-reversibility = keeping a way back
topic-other = how you work

## The review by itself

review-title = Review
review-observations = What to look at first
review-strength = Done well
review-scores = Scores
review-anchor = Level { $score }: { $anchor }
review-signals = Signals
review-signal = Signal
review-seen = Seen
review-occasions = Occasions
review-made-by = Judged by { $model } on rubric { $rubric }. Model calls paid for: { $calls }, about ${ $usd }.
