# Models and their providers, as the people who use the bot hear of them.

consent-model-bedrock = Anthropic's Claude sees the scrubbed text, through Amazon Bedrock at { $host }.
consent-model-vertex = Anthropic's Claude sees the scrubbed text, through Google's Vertex AI at { $host }.
consent-model-foundry = Anthropic's Claude sees the scrubbed text, through Microsoft Foundry at { $host }.
consent-model-claude-code = Your own Claude Code sends the scrubbed text to Anthropic, and that draws on your plan. Anthropic's terms: https://code.claude.com/docs/en/legal-and-compliance
consent-model-codex = Your own Codex sends the scrubbed text to OpenAI, with your personal AGENTS.md as it always does, and that draws on your plan. OpenAI's terms: https://openai.com/policies/terms-of-use

trouble-workspace_needed = The API key needs the id of a workspace; ANTHROPIC_WORKSPACE_ID needs setting or checking.
trouble-spend_limit = The account with the model's provider is at its spending limit or out of credit. Its owner can raise that.
trouble-signed_out = Your coding agent is not signed in. Run `claude auth login` or `codex login`.
trouble-plan_limit = Your plan's usage limit is reached. Your coding agent shows when it resets.
trouble-call_limit = I stopped at my limit of calls for one review, to spare your plan. Running it again goes on from here.
trouble-agent_failed = Your coding agent's command did not run as expected. Update the agent; `retrocoach doctor` shows what it said.

report-estimate = Reviews: { $count }. They should cost about ${ $usd }, and this month's cap leaves ${ $left }.
report-over-cap = Nothing was sent to the model. These reviews should cost about ${ $usd }, and this month's cap leaves ${ $left }, so some people would get no scores. Set RETROCOACH_MONTHLY_CAP_USD to { $cap } or more, or RETROCOACH_MODEL=none for signal rates alone.
report-cap-reached = The reviews cost more than I expected, and reached this month's cap with { $count } to go. I made no report, as it would score only some people. Raise RETROCOACH_MONTHLY_CAP_USD and run it again: answers that were kept are not paid for twice.
