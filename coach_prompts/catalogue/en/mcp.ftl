# The retro inside the person's own coding agent.

consent-model-mcp = Your agent ({ $host }) and its model provider see the scrubbed text. That draws on your plan, and stays in the agent's own log.
mcp-allowed = Agreed. Now ask { $host } for your retro.
mcp-not-allowed = I have read nothing, as you have not agreed that this agent may see your scrubbed logs. To agree, run this in a terminal and ask again: `{ $allow }`
mcp-erase-in-terminal = That cannot be undone, so I don't take it through your agent. In a terminal, run `retrocoach tell { $name }`.
mcp-nothing-read = There is nothing to review.
mcp-warnings = Reading your logs gave warnings. They may name a project that you exclude, so see them in a terminal: `retrocoach extract`.
