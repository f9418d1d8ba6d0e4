"""Logins and names that are also everyday words, so that removing them everywhere would ruin the text."""

from transcripts.patterns import wordlist

# Accounts that identify nobody. They stay, even in a home folder's path.
SHARED_LOGINS = wordlist(
    "admin administrator agent alpine app appuser azureuser bot build builder centos ci circleci claude "
    "cloud code coder codespace codex debian demo deploy dev developer docker ec2 ec2-user example foo git "
    "gitpod guest jenkins jovyan me myuser name nobody node nonroot owner pi postgres root runner "
    "runneradmin sandbox server service someone test tester testuser travis ubuntu unknown user user1 "
    "username vagrant vscode web work worker www www-data x xxx you your your-name your-username your_name "
    "your_username yourname yourusername"
)

# These are removed from a path and from a full name, but not where they stand alone.
WORDS = SHARED_LOGINS | wordlist(
    "ada air alpha amber and angel api apple april archer art ash august author autumn baker ball bank "
    "banks bar base bash bean bell ben berry best beta bill bin bird bishop black block blue bond book box "
    "branch bridge brook brown buffer bush cache call can car case cash cat chase check chip church class "
    "clay client close coach cook cool core crane cross crystal cursor dale dart data dawn day dean del "
    "dell den der desktop doc don dot down drew duke early else end engineer eve faith fast field fields "
    "file fish flag ford forest fox frame frank free frost gates gene glass gold golden good grace grant "
    "gray green grey gun guy hack hall hand hard head hello hill home hook hope host house hunt hunter info "
    "iris ivy jack jade jan jar java jay jean jet job jobs joy julia jun june just kay key king kit knight "
    "lab lambda lane laptop large last law lee lib light line link linux list little local lock log long "
    "love low mac macbook mail main major man map mar march mark marker martial mason master mat max may "
    "miles min mini mint moon more net new next nice nick noble north nova null office old one open page "
    "park parker pat path pearl penny person pop port porter post power price prince pro project python "
    "rain ran ray read reader red reed rich ring river rob robin rock rod root rose row ruby run rust sage "
    "sam scala school sea self set shell short sky small smart snow son spark spring stack star state steel "
    "stone storm story stream street strong student sue summer sun swift system tab tag team tech temp the "
    "time tip tom tool top tower train tree true tune type val van view von wade walker wall ward warren "
    "watch water way west white will win windows winter wise wolf wood word young zip вера лев любовь мир "
    "надежда роман света слава"
)

# What branches and accounts are named after, other than people: kinds of work, parts of a product, programs.
WORK_WORDS = SHARED_LOGINS | wordlist(
    "account acme actions add aider alpha amp analytics android api apps archive assets audit auth auto aws "
    "backend backport backup base batch bench benchmark beta billing branch bug bugfix bugs bump cache "
    "canary cart change changeset changes chat check checkout checkpoint checkpoints cherry chore chores "
    "clean cleanup cli client cline company config content copilot core cursor daily dashboard data "
    "database debug defect dependabot deps design desktop develop devin devops doc docs draft droid e2e "
    "engine env epic everyone exp experiment experimental explore feat fix fixes fixup flaky fork format "
    "frontend gemini github gitlab head help here hook hooks hotfix idea impl import improve info infra "
    "init internal ios issue issues job jules kiro lab laptop latest legacy lib lint linux local login logs "
    "mac macbook macos main maint maintenance master merge meta metrics migrate milestone misc mobile model "
    "models new next nightly none notes null old opencode ops optimize org origin other package packages "
    "patch perf phase pick plan platform plugin poc polish preview prod project proto prototype pull qa "
    "queue readme rebase refactor release releases remote remove rename renovate repo research revert "
    "review rfc schema scratch script scripts sdk search security setup shadow site skill skills snyk "
    "source spec spike sprint src stable stack stage step story string style support sync tag tags target "
    "task tasks team tech temp tests theme ticket tmp tool tools topic trunk try tweak update upgrade "
    "upstream users version website windows wip worktree worktrees "
    # These end as surnames may.
    "caching debugging engineering formatting linting logging marketing monitoring onboarding packaging "
    "pending pricing refactoring reporting routing staging styling testing tooling tracking training "
    "auditing batching benchmarking branching indexing loading matching messaging modeling networking "
    "parsing planning processing profiling rendering scaling scheduling scraping sharding streaming tracing "
    "typing"
)

# Well-known companies and products. None is also a common name.
PRODUCTS = wordlist(
    "adobe airbnb airflow algolia amazon angular ansible anthropic anthropics apache atlassian azure "
    "bigquery bitbucket celery chrome clickhouse cloudflare cryptography cypress datadog discord django "
    "dotnet dynamodb elastic elasticsearch electron eslint expo facebook fastapi figma firebase flask "
    "flutter golang google googleapis gradle grafana graphql grpc hashicorp helm heroku hubspot huggingface "
    "jest jetbrains jira jupyter kafka keycloak kotlin kubernetes langchain laravel mailchimp matplotlib "
    "microsoft mongo mongodb mozilla mysql netflix netlify nextjs nginx nodejs numpy nvidia oauth okta "
    "ollama openai openapi oracle pandas paypal playwright postgresql posthog prisma prometheus pydantic "
    "pytest python pytorch rabbitmq rails react redis redux salesforce sendgrid sentry shopify slack "
    "snowflake spotify sqlite storybook stripe supabase svelte tailwind telegram tensorflow terraform twilio "
    "typescript vercel vite vitest webpack whatsapp wordpress yandex zendesk"
)

_ORGANISATIONS = wordlist(
    "authors community contributors corp corporation developers foundation gmbh group inc labs llc ltd "
    "maintainers project services software systems team technologies"
)


def is_organisation(name: str) -> bool:
    """Whether what stands in the place of a person's name is a company's, a team's or a program's."""
    words = name.lower().rstrip(".").split()
    return words[-1] in _ORGANISATIONS or PRODUCTS.issuperset(words)
