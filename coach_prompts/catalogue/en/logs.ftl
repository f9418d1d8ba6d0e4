## Why a file was skipped: the cause, then the next step.

skipped-missing = There is no such file or folder. Check the path.
skipped-unreadable = It could not be opened. Check that you may read it.
skipped-empty = It is empty. Choose a log that holds a conversation.
skipped-picture = It is a picture, and I need the log itself, as a file from your computer. In Claude Code, /export saves one; its own logs are in ~/.claude/projects/, and Codex's in ~/.codex/sessions/.
skipped-task-requests = It is what Cline, Roo Code or Kilo sent to its model. I read ui_messages.json, from the same folder.
skipped-unknown-format = It is not a log in a known format. Use a log of Claude Code, Codex, Cursor, Gemini CLI, Copilot, OpenCode, Cline, Roo Code, Kilo, Pi, Antigravity, Aider, Qwen Code, Kiro, Droid, Amp, Windsurf or SpecStory, or a capture of Claude Code's terminal.
skipped-newer-extract = It is an extract from a newer Retrocoach. Update Retrocoach here, or use the logs themselves.
skipped-no-prompts = It holds no typed prompts. If you did type in that session, the agent's format may have changed: update Retrocoach.
skipped-automated = It is a sub-agent's or a script's session, so it holds no prompts of yours. Use the log of the session that you typed in.
skipped-damaged = It is damaged or cut short. Copy or pack it again, as a plain zip or tar.gz if it is an archive.
skipped-encrypted = It is protected by a password. Pack it again without one.
skipped-too-large = It is too large: the limit is { $upload } MB for an upload, { $document } MB for one JSON document and { $text } MB for text. Split it, or make a smaller extract with `retrocoach extract --days 14 --format json`.
skipped-too-dense = It holds more than the limit of { $kept } MB of conversation, or of { $values } values in one record. Split it into smaller files.
skipped-unpacks-too-large = It unpacks to more than the limit of { $unpacked } MB. Pack fewer logs, or unpack it and give the folder.
skipped-too-many-files = It holds more than the limit of { $files } files. Pack fewer logs, or unpack it and give the folder.
skipped-too-many-lines = It has more than the limit of { $lines } lines. Split it into smaller files.
skipped-line-too-long = It has a line longer than the limit of { $line } MB. Remove that line and try again.
skipped-nested-too-deep = Its archives or its data are nested too deeply. Put the logs themselves in one archive.

## Finding and reading logs in the terminal.

logs-reading = Reading logs: { $done } of { $total }
logs-skipped = Skipped { $file }: { $why }
logs-skipped-more = … and { $count } more for the same reason. `retrocoach extract --format json` names them all.
logs-nothing-readable = Nothing could be read.
logs-none-found = No agent logs were found. These folders were searched:
logs-place = { $agent }: { $folder }
logs-none-found-next = If your logs are elsewhere, name the file or folder: `retrocoach extract PATH`.
logs-none-selected = No session lies in the chosen period and projects. Try `--days 30` or `--all`, and check any `--project` name.
logs-only-automated = Only scripted and sub-agent sessions were found. `retrocoach extract --automated` shows them.
logs-unknown-records =
    { $count ->
        [one] 1 record was damaged or of an unknown kind, and was passed over.
       *[other] { $count } records were damaged or of an unknown kind, and were passed over.
    }
logs-dropped =
    { $count ->
        [one] 1 text could not be scrubbed, and was left out.
       *[other] { $count } texts could not be scrubbed, and were left out.
    }
logs-one-period = Choose the period in one way: `--all`, `--days N`, or `--since DATE`. `--until DATE` goes with the last two.
logs-period-backwards = `--since` lies after `--until`. Swap them.
logs-period-out-of-range = That period lies outside the calendar. Use `--all` for everything.

## The listing that `retrocoach extract` prints.

extract-title = Extract
extract-counts =
    { $sessions ->
        [one] 1 session
       *[other] { $sessions } sessions
    }, { $prompts ->
        [one] 1 prompt
       *[other] { $prompts } prompts
    }, { $projects ->
        [one] 1 project
       *[other] { $projects } projects
    }.
extract-also-holds = Besides the prompts below, the extract holds the agent's replies ({ $replies }), tool calls with their commands, paths and a short piece of each failure ({ $calls }), branch names and token counts. It holds no file contents or images. `--full` prints all of it.
extract-redacted = Replaced by placeholders: { $kinds }.
extract-automated = Scripted and sub-agent sessions left out: { $count }.
extract-undated = Undated
extract-session = Session { $id }
extract-tokens = tokens: { $input } in, { $output } out, { $read } read from cache, { $written } written to it
extract-turn = turn { $n }
extract-role-human = you
extract-role-agent = agent
extract-role-tool = tool
extract-outcome-ok = ok
extract-outcome-failed = failed
extract-outcome-rejected = rejected
extract-outcome-interrupted = interrupted
extract-outcome-unknown = outcome not shown
extract-skipped = Skipped
