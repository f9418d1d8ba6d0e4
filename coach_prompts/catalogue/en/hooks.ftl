## A lesson that is a hook

lesson-place-hook = a hook in your agent
lesson-why-hook = A hook acts even when the agent has lost sight of the rule.
lesson-hook-or-line = Or, in its place, a line:
lesson-no-diff-hooked = Its hook is installed.

hook-any-tests = the tests
hook-does-run_before_done = If the agent has edited code and wants to finish without running { $what }, the hook sends it back, once.
hook-does-run_before_commit = The hook refuses `git commit` until the agent has run { $what } since it last edited code.
hook-does-run_before_push = The hook refuses `git push` until the agent has run { $what } since it last edited code.
hook-does-block_command = The hook refuses commands that match { $what }, and tells the agent the rule.
hook-does-block_edit = The hook refuses the agent's edits to { $what }, and tells it the rule. Shell commands can still write there.
hook-does-ask_command = The hook has you asked before each command that matches { $what }.
hook-does-ask_edit = The hook has you asked before each of the agent's edits to { $what }.

## What the agent is told

hook-says-run_before_done = You have not run { $what } since you last edited code. Do that now, and report the result. The user's rule: { $rule } (Retrocoach hook { $name })
hook-says-run_before_commit = Nothing was run: you have not run { $what } since you last edited code. Do that first, then commit. The user's rule: { $rule } (Retrocoach hook { $name })
hook-says-run_before_push = Nothing was run: you have not run { $what } since you last edited code. Do that first, then push. The user's rule: { $rule } (Retrocoach hook { $name })
hook-says-block_command = Refused, as it matches { $what }. The user's rule: { $rule } Do not work around it. If there is no other way, ask the user. (Retrocoach hook { $name })
hook-says-block_edit = Refused, as it edits { $what }. The user's rule: { $rule } Do not work around it. If there is no other way, ask the user. (Retrocoach hook { $name })
hook-says-ask_command = Your rule: { $rule } (Retrocoach hook { $name })
hook-says-ask_edit = Your rule: { $rule } (Retrocoach hook { $name })

## Installing and removing

hook-adds = This would be added to { $path }:
hook-apply-ask = Install the hook { $name }? [y/N]
hook-written-claude-code = Wrote { $path }. Claude Code has the hook from its next session.
hook-written-codex = Wrote { $path }. Codex runs the hook once you have trusted it: it asks at its next start, or type /hooks.
hook-undo-how = It names this computer's Python, so keep it out of git. `retrocoach lessons --undo { $name }` removes it.
hook-taken-out = Removed the hook { $name } from { $path }.
hook-not-removed = The hook is still there: { $path } could not be written ({ $why }).
hook-file-unreadable = { $path } is not valid JSON in the form of an agent's settings, so it gets no hook. Mend it and try again.

## A written rule that was broken

lesson-broken-title = The agent went against a written rule { $times } times
lesson-broken-run_before_done = In { $among } of { $sessions } sessions it finished without that run after its last edit. Logs don't show when the rule was written, or what ran elsewhere.
lesson-broken-run_before_commit = In { $among } of { $sessions } sessions it committed without that run after its last edit. Logs don't show when the rule was written, or what ran elsewhere.
lesson-broken-run_before_push = In { $among } of { $sessions } sessions it pushed without that run after its last edit. Logs don't show when the rule was written, or what ran elsewhere.
lesson-broken-block_command = It ran such a command in { $among } of { $sessions } sessions. Logs don't show when the rule was written.
lesson-broken-block_edit = It made such an edit in { $among } of { $sessions } sessions. Logs don't show when the rule was written.

## From the bot to the laptop

lessons-to-laptop = Hooks, new lines and skills reach your computer with its next push. Approve them with `retrocoach lessons --received` in the repository, and I'll hear of it.
lessons-hook-how = To install a hook, run `retrocoach lessons` in the repository.
received-waiting = { $count ->
        [one] 1 lesson from your bot waits
       *[other] { $count } lessons from your bot wait
    } for your yes, in: { $projects }. Run `retrocoach lessons --received` in the repository.
received-none = No lesson from your bot waits for { $project }. `/retro lessons` in chat proposes them, and the next push brings them. `--project NAME` takes another project's.
