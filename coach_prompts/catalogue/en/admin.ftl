## retrocoach init

init-hello = A few questions. Your answers go into { $path }, which only you can read.
init-in-repository = { $path } would lie in the Git repository { $repository }, where a token could get committed. Set RETROCOACH_HOME to a folder outside it, or give the settings as environment variables.
init-where = Where will retros be held: terminal, slack, telegram or both (Slack and Telegram)? [{ $default }]
init-choose = Please answer with one of: { $choices }.
init-slack =
    1. At https://api.slack.com/apps choose Create New App, From a manifest, and paste { $manifest }
    2. Under Basic Information, App-Level Tokens, make a token with the scope connections:write.
    3. Under Install App, install the app and copy its Bot User OAuth Token.
init-telegram = In Telegram, send /newbot to @BotFather. It answers with a token.
init-ask-slack-app-token = App-level token (xapp-…, not shown):
init-ask-slack-bot-token = Bot User OAuth Token (xoxb-…, not shown):
init-ask-telegram-bot-token = Telegram token (not shown):
init-ask-retrocoach-admins = Admins, as slack:U123,telegram:456. They start groups, and on Telegram only they and their guests are served. Enter if you don't know yet:
init-ask-retrocoach-public-url = The https:// address at which laptops can push to the bot. With no HTTPS proxy in front of the bot, press Enter:
init-ask-retrocoach-install-source = Where do laptops install Retrocoach from? A git URL or a wheel's address, which `{ $command } pair` puts into a line for people to paste. Enter to leave installing to them:
init-offer-push-listener = May laptops on your office network or VPN push straight to this computer? That opens one port, with TLS and for pushes alone, and needs no domain or certificate. Otherwise people drop a sealed file into the chat each week. [y/N]
init-ask-retrocoach-push-address = This computer's name or IP address as laptops reach it, with :PORT unless 8711 will do:
init-does-not-fit-because = That will not do for { $name }: { $why }. Please try again.
init-model = Which model? claude sends scrubbed logs to Anthropic; bedrock, vertex and foundry to Claude in your AWS, Google or Azure account; local to an OpenAI-style server; none uses rules alone. [{ $default }]
init-ask-anthropic-api-key = Anthropic API key (not shown):
init-ask-retrocoach-local-model-url = The server's address, such as http://127.0.0.1:8080:
init-ask-retrocoach-strong-model = The model's name, or Enter if the server has only one:
init-ask-anthropic-workspace-id = This key needs a workspace. Its id (wrkspc_…) is in the Claude Console, under Settings, Workspaces:
init-ask-aws-region = The AWS region, such as us-east-1:
init-ask-aws-bearer-token-bedrock = A Bedrock API key (not shown), or Enter to use this machine's AWS credentials:
init-ask-anthropic-vertex-project-id = The Google Cloud project's id. This machine's application default credentials will be used:
init-ask-cloud-ml-region = The Vertex AI region, such as global, eu or us-east5:
init-ask-anthropic-foundry-resource = The Foundry resource's name, as in NAME.services.ai.azure.com:
init-ask-anthropic-foundry-api-key = Its API key (not shown), or Enter to use this machine's Entra ID credentials:
init-ask-retrocoach-local-model-key = The server's API key (not shown), or Enter if it wants none:
init-ask-retrocoach-local-model-context = Its context window in tokens, at least 16384. Enter for 32768:
init-ollama = If the server is Ollama, start it with OLLAMA_CONTEXT_LENGTH={ $window }. Its own default can be as small as 4096.
init-from-environment = { $name } is set in the environment. I will use it from there, and not copy it.
init-is-set = { $name } is set. Enter keeps it.
init-does-not-fit = That does not look like a value for { $name }. Please try again.
init-saved = Saved to { $path }. Checking it:
init-next-terminal = Next: `retrocoach retro`.
init-keep-key = Put a copy of { $home }/master.key somewhere safe now: nothing can be read without it.
init-next-serve = Next: `retrocoach serve`.

## The way out

setup-proxy = { $name } is not an HTTP proxy's address. Write it as http://host:port or http://user:password@host:port; SOCKS does not work.
setup-cloud-setting = The cloud that RETROCOACH_MODEL names needs { $name }, as a plain name with no dots or spaces. Set it, or run `retrocoach init`.
setup-cloud-extra = Signing in to { $extra } needs libraries that are not installed. Install Retrocoach again with its extra. In a checkout: pip install --constraint constraints.txt '.[{ $extra }]'
setup-certificates = { $name } names { $path }, which cannot be read as PEM certificates. Correct it or unset it.

## retrocoach doctor

doctor-state-ok = ok
doctor-state-note = note
doctor-state-fault = FAIL
doctor-state-outage = FAIL
doctor-part-settings = Settings
doctor-part-data = Database
doctor-part-logs = Logs
doctor-part-chat = Chat
doctor-part-laptops = Laptops
doctor-part-model = Model
doctor-part-slack = Slack
doctor-part-telegram = Telegram
doctor-part-github = GitHub
doctor-summary = { $count ->
    [0] Nothing to mend.
    [one] 1 thing to mend. Then run `retrocoach doctor` again.
   *[other] { $count } things to mend. Then run `retrocoach doctor` again.
}
doctor-slow = No answer within { $seconds } seconds. Check the service's address, the network and any proxy.
doctor-failed = This check could not be finished ({ $why }). Check the address or path that its settings name, and try again.
doctor-settings = Read from the environment.
doctor-settings-file = Read from the environment and { $path }.
doctor-unknown-setting = { $name } is no setting, and has no effect. The nearest is { $nearest }.
doctor-environment-only = { $name } has no effect in { $path }. Set it in the environment.
doctor-overridden = { $name } is both in the environment and in { $path }. The environment wins.
doctor-older-prompt = Your { $name } may have been written for an older version: it never mentions { $fields }. Copy { $path } and redo your edits.
doctor-home-unwritable = Cannot write to { $path }. Set RETROCOACH_HOME to a folder of yours.
doctor-erasures-unwritable = Cannot use { $path }, so nobody can be erased. Give it to the user that the bot runs as.
doctor-little-room = Only { $mb } MB are free for { $path }. Make room.
doctor-readable = Other users may read { $path }. Run: chmod 600 { $path }
doctor-no-database = None yet. The first retro makes it in { $path }.
doctor-database = { $kind } opens, and master key { $id } in { $path } fits it.
doctor-key-lost = If the key is lost for good, so is the data, backups included. To start again, move retrocoach.db, with any -wal and -shm files, out of { $path }. People keep the notes in their chats, and agree and pair again.
doctor-key-lost-postgresql = If the key is lost for good, so is the data, backups included. To start again, point RETROCOACH_DATABASE_URL at an empty database. People keep the notes in their chats, and agree and pair again.
doctor-left-over = { $path } is not in use, and whoever is erased stays in it. Delete it once you have a new backup.
doctor-logs = { $agent }: { $count ->
    [one] 1 file
   *[other] { $count } files
} in { $path }.
doctor-logs-unreadable = { $agent } has logs in { $path } that you may not read. Run this as the user who runs the agent.
doctor-logs-not-needed = None on this machine. A bot needs none.
doctor-no-logs = None in the agents' usual folders. Name them, as in `retrocoach retro PATH`, or set CLAUDE_CONFIG_DIR or CODEX_HOME. `retrocoach demo` brings its own.
doctor-no-platform = No bot is set up. The terminal needs none.
doctor-no-telegram-admin = Telegram serves only admins and those they invite, and there is no admin. Run `retrocoach serve` and press Start in Telegram: the bot answers with your id. Add it to RETROCOACH_ADMINS, and restart.
doctor-no-public-url = No inbound port is needed. Laptops cannot push, so `{ $command } pair` shows people how to seal a file and drop it into the chat. For pushes on an office network or VPN, set RETROCOACH_PUSH_ADDRESS; or put an HTTPS proxy in front of { $listen } and set RETROCOACH_PUBLIC_URL.
doctor-push = The TLS listener answers at { $address } with the certificate that pairing codes pin. I cannot see whether a firewall lets laptops through.
doctor-push-silent = Laptops are told to push to { $address }, where nothing answers now. `retrocoach serve` opens that port; let it through the firewall.
doctor-push-unknown-host = The name in { $address } is not known here. Set RETROCOACH_PUSH_ADDRESS to this computer's name or IP address.
doctor-push-other-server = What answers at { $address } is not this bot's TLS listener, so laptops will send it nothing. Set RETROCOACH_PUSH_ADDRESS to this computer and a free port, with no proxy in between that opens TLS.
doctor-no-install-source = `{ $command } pair` cannot tell people how to install. Set RETROCOACH_INSTALL_SOURCE to a git URL or a wheel's address.
doctor-install = Laptops install Retrocoach { $version } from { $source }.
doctor-install-file = { $source } holds Retrocoach, but only a laptop that has this very path can install from it.
doctor-install-version = { $source } holds Retrocoach { $version }, and this bot is { $ours }. Point RETROCOACH_INSTALL_SOURCE at the same version.
doctor-install-other = { $source } holds { $name } { $version }, which the pasted line cannot install. Point RETROCOACH_INSTALL_SOURCE at the Retrocoach that this bot runs.
doctor-install-failed = pip could not fetch { $source } from here ({ $why }). Check RETROCOACH_INSTALL_SOURCE, unless only laptops have access to it.
doctor-install-no-git = { $source } was not tried, as this computer has no git.
doctor-plain-public-url = Laptops refuse a plain http:// address. Put an HTTPS proxy in front of the bot, and set RETROCOACH_PUBLIC_URL to it.
doctor-public-url = Laptops are told to push to { $host }, which has to lead to { $listen }. I did not try it.
doctor-way = { $host } answers, with no proxy.
doctor-way-proxied = { $host } answers through the proxy { $proxy }.
doctor-no-way = { $host } cannot be reached. If this machine needs a proxy, set HTTPS_PROXY in the environment, and keep the host out of NO_PROXY.
doctor-no-way-proxied = { $host } cannot be reached through the proxy { $proxy }. Check HTTPS_PROXY, and that the proxy is up.
doctor-proxy-refused = The proxy { $proxy } did not let me through to { $host } (HTTP { $status }). Have the host allowed, or add it to NO_PROXY if it is internal. If the proxy wants a password, write HTTPS_PROXY as http://user:password@host:port.
doctor-untrusted = The certificate of { $host } is not trusted ({ $why }). If your company signs it, set SSL_CERT_FILE in the environment to a PEM file of its CA.
doctor-model = { $name } answers.
doctor-model-none = None, as chosen. Retros use rules alone.
doctor-no-model = None is chosen, so retros use rules alone. For a conversation, run `retrocoach init` or set RETROCOACH_MODEL.
doctor-model-unused-key = ANTHROPIC_API_KEY is set, and I did not try it. A bot uses it only with RETROCOACH_MODEL=claude; the terminal asks you first.
doctor-model-unreachable = { $name } could not be reached. Check { $url }, the network and any proxy.
doctor-model-rate_limited = { $name } is over its rate limit. Try again in a minute, or raise the limit with the provider.
doctor-model-key_refused = The key was refused. Check { $key }.
doctor-model-unknown_model = The server does not know { $name }. Set { $setting } to a model that it has, and check { $url }.
doctor-model-key_refused-bedrock = AWS credentials were not found, or were refused. Set { $key } or sign in to AWS, and check that the identity may use { $name } on Bedrock in this region.
doctor-model-key_refused-vertex = Google credentials were not found, or were refused. Run `gcloud auth application-default login` or set { $key }, and check that the identity may use { $name } in this project.
doctor-model-key_refused-foundry = The key or the Entra ID credentials were not found, or were refused. Set { $key } or run `az login`, and check that the identity may use this resource.
doctor-model-workspace_needed = The key needs a workspace that it may use. Set ANTHROPIC_WORKSPACE_ID to the id from the Claude Console, under Settings, Workspaces.
doctor-model-spend_limit = The account is at its spending limit, or out of credit. Raise the limit or add credit with the provider.
doctor-model-bad_request = The server rejected a request for { $name }. Check { $url } and { $setting }.
doctor-model-cut_short = The server cuts long requests for { $name } without saying so, and their answers are not used. Raise its context window to { $window } tokens; for Ollama, start it with OLLAMA_CONTEXT_LENGTH={ $window }.
doctor-model-too_long = The context window of { $name } is smaller than { $window } tokens. Raise it on the server, or lower RETROCOACH_LOCAL_MODEL_CONTEXT.
doctor-model-window = { $name } reads a request of full size.
doctor-model-window-part = { $name } reads a request of about 9,000 tokens. `retrocoach doctor --live` tries one of full size.
doctor-model-cap-week = A week of 500 prompts would probably not be read in full, since that needs a cap of about ${ $needed }. Raise { $setting }, or choose a cheaper model.
doctor-model-window-slow = A long request took over { $seconds } seconds, so I did not confirm the context window. Reviews will be slow.
doctor-model-served = It has: { $names }.
doctor-model-said = The cause given: { $said }
doctor-model-price = I know no price for { $name }, so the caps count it at { $price } dollars for a million tokens in/out. Set { $setting } to its price, or to 0/0 if it is free.
doctor-model-cap = No review can be judged by { $name } under this cap, since that may cost ${ $needed }. Raise { $setting }, or choose a cheaper model.
doctor-model-unfit = { $name } did not answer in the form asked for ({ $trouble }). Set { $setting } to a model that can follow a JSON schema, and check { $url }.
doctor-slack = SLACK_BOT_TOKEN signs in to { $team }.
doctor-slack-scopes = The app has every scope in the manifest.
doctor-slack-scopes-unknown = The answer did not list the app's scopes. Compare them with the manifest under OAuth & Permissions.
doctor-slack-channel-scopes = The app lacks { $scopes }, so it misses mentions or replies in a group's channel. Paste the current manifest under App Manifest, then reinstall the app.
doctor-slack-scope = The app lacks the scope { $scope }. Add it under OAuth & Permissions, then reinstall the app.
doctor-slack-socket = SLACK_APP_TOKEN opens Socket Mode.
doctor-telegram = TELEGRAM_BOT_TOKEN signs in as @{ $name }.
doctor-telegram-failed = Could not sign in with TELEGRAM_BOT_TOKEN ({ $code }). To mend it, { $how }.
doctor-github = { $host } takes GITHUB_TOKEN.
doctor-github-repository = The merges of { $name } can be read.
doctor-github-unreachable = No usable answer for { $what } ({ $cause }). Check GITHUB_API_URL and the network, or try again later.
doctor-github-refused = GITHUB_TOKEN cannot read { $what } ({ $cause }). Check the name, and set a token that has not expired and may read pull requests, issues and contents.

## retrocoach doctor --live

doctor-part-versions = Versions
live-will-ask = This sends { $count } requests with invented text to the model. That costs ${ $usd } at most.
live-will-ask-free = This sends { $count } requests with invented text to the model, which I take to be free.
live-will-post = On each chat platform it posts and edits a message and uploads a few small files, in the own chat of the first admin in RETROCOACH_ADMINS.
live-confirm = Go on? [y/N]
live-declined = Nothing was sent.
live-nothing = Neither a model nor a chat platform is set up, so there is nothing to try. Run `retrocoach init`.
live-versions = { $versions }; model: { $provider }
live-model-ok = { $job } on { $model }: { $detail }
live-model-failed = { $job } on { $model } failed: { $detail }
live-model-stopped = The other requests would fail in the same way, and were not sent. `retrocoach doctor` says how to mend this.
live-model-cost = Calls answered: { $calls }, for about ${ $usd }.
live-summary = Failed steps: { $count }. These lines hold no private text, key, host name or account id, so they can be pasted into a bug report.

## retrocoach admin

admin-unchanged = Nothing was changed.
admin-in-use = A bot is using this database, so nothing was changed. Stop every `retrocoach serve` first. One that was killed counts as running for up to a minute.
admin-no-database = There is no database in { $path }. Set RETROCOACH_HOME and RETROCOACH_DATABASE_URL as they are for the bot.
admin-no-key = The master key { $path } is missing. Set RETROCOACH_HOME as it is for the bot, or put the file back.
admin-file = Could not use the file { $path }: { $why }. Mend that, and run the command again.
admin-database = The database failed ({ $why }). Check that it is up and that the disk has room, and run the command again.
backup-written = Wrote { $path }. Rows: { $rows }.
backup-keep = A restore also needs two things that are not in it: the master key { $key } (id { $id }), and the folder { $folder } as it is at the time of the restore. Keep them apart from the backups.
backup-exists = { $path } exists, and I will not write over it. Choose another name.
backup-unreadable = { $path } is not a whole Retrocoach backup, so nothing was changed. Copy it again, or take an earlier one.
backup-newer = { $path } was written by a newer Retrocoach, so nothing was changed. Upgrade first.
backup-no-key = This backup needs master key { $id }, so nothing was changed. Put that key back as { $path }, or, if another is there, as a .key file in { $folder }.
backup-no-record = { $folder } is not this installation's record of erasures, or is older than the backup. Without it, erased people would come back, so nothing was changed. Put its latest copy there. If it is lost for good, add --erasures-lost, and remove them again afterwards.
backup-damaged = Some records in { $path } do not open (in: { $tables }), so nothing was changed. Restore an earlier backup.
backup-not-empty = The database holds people's data, so nothing was changed. To destroy it in favour of the backup, add --replace. You may want `retrocoach admin backup` first.
restore-done = Restored the state of { $at }. Left out because they were erased since: { $left_out }.
restore-told = People who will be told that date when the bot starts: { $count }. Invitations have ended, so reviewers make new ones.
move-no-target = Set RETROCOACH_DATABASE_URL to a PostgreSQL database that holds nobody yet. Nothing was changed.
move-no-source = There is no SQLite database in { $path } to move.
move-done = Moved. Keep RETROCOACH_DATABASE_URL set, start the bot and take a backup. Then delete { $path }: whoever is erased later would stay in it.
setup-not-moved = PostgreSQL is empty, and your people are in { $path }. Run `retrocoach admin move-to-postgresql`, or to start afresh, move that file away.
verify-opened = Every record opens. People: { $people }. Records: { $records }. Notes: { $notes }.
verify-damaged = Records that do not open: { $count } (in: { $tables }). Restore the latest backup from before the damage.
rotated-master =
    { $path } is a new key. Put a copy somewhere safe, and give it to every replica before it starts.
    The old key is now { $retired }. Earlier backups need it: take a new one, and destroy that file and its copies along with the last of them.
rotate-sealing-confirm = Every device will have to pair again, and files that are already sealed will not open. Go on? [y/N]
rotated-sealing = Devices that pair from now on seal to key { $id }. Paired ones keep working with the key that they have.
rotated-sealing-destroyed = The old keys are destroyed, and the new one is { $id }. Ask everyone to pair again, with `{ $command } pair`.
leaver-unknown = Nothing is kept about { $who }. Write the account as slack:U123, telegram:456 or terminal:PROFILE.
leaver-last-reviewer = { $who } is the only one who runs { $group }. Nobody will be able to run it once they are erased.
leaver-confirm = Erase the retros, notes, logs and devices of { $who }, for good? [y/N]
leaver-erased = Erased { $who }. No restore will bring them back. Their messages in the chat remain.
leaver-still-admin = { $who } is still in RETROCOACH_ADMINS. Take them out, and restart the bot.
