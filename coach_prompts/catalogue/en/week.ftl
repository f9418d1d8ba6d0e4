priority-stated = Your priority was “{ $text }”.
priority-share = { $project } got { $percent }% of your prompts since ({ $prompts } of { $total }).
priority-share-beside = { $project } got { $percent }% of your prompts since ({ $prompts } of { $total }); { $others }.
priority-no-project = I can't tie it to one project. Your prompts since went to { $shares }.
priority-nothing-later = None of these prompts is from after you said so.
share = { $project } { $percent }%
priority-one-project = All of your prompts since were in { $project }.
priority-work = { $names } got { $percent }% of your prompts since ({ $prompts } of { $total }).
priority-work-all = All of your prompts since went to { $names }.
priority-work-behind = More went to { $others }.
priority-work-beside = Next came { $others }.
priority-work-unsure = Is { $name } that work? It got { $percent }% of your prompts since ({ $prompts } of { $total }).
priority-work-none = No branch, ticket or session since is named after it. Your prompts went to { $others }. If it goes by another name, use that in your next priority.
priority-work-none-single = No branch, ticket or session since is named after it. Your prompts went to { $name }. If it goes by another name, use that in your next priority.
priority-work-denied = I see no work on it since. Your prompts went to { $others }.
priority-answered = Noted. { $share }
priority-none-unsure = I have no open question about a priority.
button-same = Yes, that work
button-other = No, other work
typed-same = same work
typed-other = other work

## The week

week-title = Week { $week }
week-title-period = Your work
week-short = W{ $week }
week-earlier = Earlier
week-heading = **{ $title }** · { $dates }
    { $totals }
week-headline = **{ $name } got { $percent }% of your prompts.**
week-headline-all = **All your prompts went to { $name }.**
week-undated = no dates in these logs
week-when = When
weekdays-short = Mon Tue Wed Thu Fri Sat Sun
week-prompts = { $count ->
        [one] 1 prompt
       *[other] { $count } prompts
    }
week-minutes = { $minutes } min
week-hours = { $hours } h { $minutes } min
week-thousands = { $count }k
week-millions = { $count }M
week-tokens = { $total } tokens with cached context, { $output } of them output.
week-tokens-incomplete = At least { $total } tokens with cached context: the logs' counts are incomplete.
week-tokens-brief = { $total } tokens
week-tokens-at-least = at least { $total } tokens
week-tokens-none = These logs count no tokens.
week-others = And { $count } more: { $totals }
week-previous = Before that ({ $dates }): { $totals }. The largest part was { $name } ({ $percent }%).
week-previous-brief = Before that ({ $dates }): { $totals }.
week-by-day = Prompts by day: { $days }.
week-not-visible = I can't see what you committed or pushed outside the agent.
week-time-note = Housekeeping commands are not counted. Time leaves out pauses over 10 minutes, and only you see it. Days are in { $zone }.
week-picture = { $title }: prompts by day and work item
week-picture-about = Prompts, { $dates }
week-no-logs = I hold no logs of yours to count.
week-story = The week in short
week-loose-ends = Loose ends
do-week = My week
still-open = **Still open** from an earlier retro: { $text }
still-open-since-week = **Still open** from week { $week }: { $text }
still-open-again = { $count ->
        [one] It happened once more.
       *[other] It happened { $count } more times.
    }

## Work items

work-quoted = “{ $name }”
work-dated = { $text }, { $day }
work-shipped = shipped: { $ending }
work-open = still open: { $ending }
work-left = left: { $ending }
work-ending-merged = merged
work-ending-released = released
work-ending-pull_request = pull request opened
work-ending-pushed = pushed
work-ending-committed = committed
work-ending-continued = you went on with it later
work-ending-failed_check = its last check failed
work-ending-question = ends on the agent's question
work-ending-interrupted = ends where you stopped the agent
work-ending-plan = ends on a plan
work-ending-edits = last edited
work-ending-no_edits = no edits seen
