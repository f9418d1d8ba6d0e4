# What the commands say around a retro, and when they cannot start.

terminal-terms = I keep scrubbed logs for { $days } days, and our discussion and your notes until `retrocoach tell forget`, encrypted in { $home }. { $sees }
claude-offer = I found an Anthropic API key. With Claude I can read all of your sessions and talk with you; without it I work from rules. If you agree: { $sees } A review costs at most ${ $cap }.
    Type `agree` to use Claude, or `no`. I'll remember; RETROCOACH_MODEL overrides it.
claude-code-offer = I found Claude Code. Through it I can read all of your sessions and talk with you, with no API key; without it I work from rules. { $sees }
    Type `yes` to use it, or `no`. I'll remember; RETROCOACH_MODEL overrides it.
codex-offer = I found Codex. Through it I can read all of your sessions and talk with you, with no API key; without it I work from rules. { $sees }
    Type `yes` to use it, or `no`. I'll remember; RETROCOACH_MODEL overrides it.
left-open = This retro stays open. Run the same command to go on.
notes-saved = Saved as { $path }
notes-not-saved = Could not write to { $folder }: { $why }. The notes are kept. Free some space or run again with another `--notes-dir`, and type `notes`.
notes-folder-offer = You have a folder { $folder }. Keep your notes there, whenever you run me from here? They quote your prompts, so mind who can read that repository. `yes` or `no`
notes-folder-hint = You have a { $folder } folder here. To keep notes in it, add `--notes-dir { $folder }`.
disk-full = Cannot write to { $path }: { $why }. The disk may be full. Free some space and try again; what was stored before is safe.
disk-full-output = The output cannot be written: { $why }. The disk may be full. Free some space, or send the output elsewhere, and try again.
disk-full-wait = Cannot write to { $path }: { $why }. The disk may be full. I still have what you typed: free some space, then press Enter. `quit` leaves.
line-not-stored = This was not stored, so give it again next time: { $line }
line-stored = This is stored, and the next run goes on from it: { $line }
fail-under = The mean score is { $mean }, under { $least }.
fail-under-no-scores = There are no scores to hold against { $least }. They take a model (RETROCOACH_MODEL) and enough evidence.

## Set-up

setup-bad-setting = { $name } is not usable: { $why }. Correct it or unset it.
setup-no-key = RETROCOACH_MODEL is claude, but ANTHROPIC_API_KEY is not set. Set it, or use RETROCOACH_MODEL=none.
setup-no-local-url = RETROCOACH_MODEL is local, but RETROCOACH_LOCAL_MODEL_URL is not set. Set it to your server's address, such as http://127.0.0.1:8080.
setup-agent-missing = RETROCOACH_MODEL is { $model }, but there is no `{ $program }` command on the PATH. Install it and sign in, or use RETROCOACH_MODEL=none.
setup-agent-not-own = RETROCOACH_MODEL={ $model } uses your personal plan, so it is only for your own logs on your own computer. For a bot, a pull request or other people's logs, set it to `claude` with an API key, `local` or `none`.
setup-rubric = The rubric.toml in RETROCOACH_PROMPTS_DIR is not usable: { $why }. Start again from a copy of the built-in one.
setup-home = Cannot write to { $path }: { $why }. Set RETROCOACH_HOME to a folder of yours.
setup-database = The database could not be opened ({ $why }). Check RETROCOACH_DATABASE_URL, or restore the file in RETROCOACH_HOME from a backup.
setup-older-bot-running = An older Retrocoach is still serving from this database, so it was not upgraded. Stop every `retrocoach serve`, then try again. On PostgreSQL, one that was killed counts as running for up to a minute.
setup-database-newer = This database was written by a newer Retrocoach. Upgrade, or point RETROCOACH_HOME at another folder.
setup-key-missing = The database holds data, but its master key { $path } is missing. Put that file back: without it nothing can be read, and I will not make a new one over it. If it is lost for good, `retrocoach doctor` says how to start again.
setup-key-wrong = { $path } is not the master key that this database was written with. Put the right one back.
setup-key-damaged = { $path } is not a master key. Put the right file back.
setup-no-platform = No chat platform is set up. Set SLACK_BOT_TOKEN and SLACK_APP_TOKEN, or TELEGRAM_BOT_TOKEN; docs/admin.md has the steps.
setup-half-slack = Slack needs both SLACK_BOT_TOKEN and SLACK_APP_TOKEN. Set the other one, or unset this one.
setup-listen = Cannot listen on { $address } ({ $why }). Set RETROCOACH_LISTEN to a free host:port.
setup-platform = { $why }
setup-already-serving = Another `retrocoach serve` is using { $path }. Stop it first.
setup-profile-in-use = A retro for the profile “{ $profile }” is running in another terminal. Finish it there first.

## The demo. The replies are those of the sample logs' developer.

demo-week-1 = Friday, 4 December: a first retro on sample logs
demo-week-2 = Friday, 11 December: a week later
demo-how-1 = Type your own reply, or press Enter to play the next sample reply.
demo-how-2 = Type your own reply, or press Enter to end.
demo-failed = The demo stopped, because a step of this retro failed. Its data is gone. `retrocoach doctor` checks your set-up.
demo-end = That was the demo, and its data is gone. `retrocoach retro` does this on your own logs.
demo-reply-question_left_hanging = right { $number } I never decided. The key is still in the repo.
demo-reply-unverified_ship = show { $number }
demo-reply-repeated_instruction = deliberate { $number } The rules file belongs to another team, so I say it by hand.
demo-priority = priority Get the billing proration out
