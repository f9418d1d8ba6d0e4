## The line that installs, in the chat.

pair-install-intro = On the Mac or Linux computer where you work with your coding agent, paste this into a terminal:
pair-install-intro-windows = On the Windows computer where you work with your coding agent, paste this into PowerShell:
pair-install-line = `{ $line }`
pair-install-then-push = It installs Retrocoach, shows what it would send and asks you. After a yes it sends that, scrubbed, and what is new each day. Raw logs stay on that computer.
pair-install-then-seal = It installs Retrocoach, shows what it would send and asks you. After a yes it writes a file to drop here. Each later week, `retrocoach seal -o week.sealed` writes the next. Raw logs stay on that computer.
pair-install-needs = It needs Python 3.11 or later, with pip.
pair-install-needs-git = It needs git, and Python 3.11 or later with pip.
pair-if-installed = Installed and up to date? This only pairs:
pair-no-source = If that command is not found, ask whoever runs this bot to set `RETROCOACH_INSTALL_SOURCE`, and I will give you a line that installs it. Do not install it by name from a public index: that package is not ours. You can also drop a log file here.
uninstall-how = On that computer, `retrocoach agent uninstall` stops the pushes. Then delete `.retrocoach` and `.local/bin/retrocoach` in your home folder, if my line installed it. `{ $command } devices` shuts the computer out. What it has sent stays until it expires or you `{ $command } remove` it.

## `setup` and the install, in the terminal.

laptop-setup-push = After a yes, this computer also pushes what is new each day. To keep a project here, answer no.
laptop-setup-declined = Nothing is scheduled. `retrocoach setup --exclude NAME` asks again without that project.
laptop-setup-no-logs = No coding agent's logs are on this computer yet, so nothing was sent.
laptop-setup-seal = This bot takes no pushes from here, so nothing is scheduled. Each week, `retrocoach seal -o week.sealed` writes a file to drop into the chat.
laptop-setup-again = The set-up is not finished. Once the bot can be reached, perhaps over your VPN, paste the line again.
launcher-ask = Add { $folder } to your PATH, so that `retrocoach` works in any terminal? [y/N]
launcher-added = `retrocoach` works in a new terminal. In this one, it is { $path }
launcher-full-path = The `retrocoach` command is { $path }
launcher-other = { $other } is another install, and was left alone. Remove it, or start this one as { $path }
libraries-missing = This command needs { $library }, which this install of Retrocoach leaves out. `retrocoach add-libraries` installs all that is missing.
libraries-adding = Installing the rest of Retrocoach's libraries, a few hundred megabytes…
libraries-added = Every command works now.
libraries-failed = The libraries could not be installed. Mend what pip says above, and run this again.
device-wrong-certificate = What answered at { $address } does not have your bot's certificate, so nothing was sent. It may be another network's computer, or a proxy that opens TLS: try on your office network or VPN. If the bot's keys were replaced, pair again with `{ $command } pair`.
setup-push-listen = Cannot listen for pushes on port { $port } ({ $why }). Choose a free one in RETROCOACH_PUSH_ADDRESS, or for this process alone in RETROCOACH_PUSH_LISTEN.
