# The retro inside the person's own coding agent.

consent-model-mcp = Your agent ({ $host }) and its model provider see the scrubbed text. That draws on your plan, and stays in the agent's own log.
mcp-allowed = Agreed. Now ask { $host } for your retro. If it has no dialog to ask you in, I take what it passes on as your own words.
mcp-not-allowed = I have read nothing, as you have not agreed that this agent may see your scrubbed logs. To agree, run this in a terminal and ask again: `{ $allow }`
mcp-erase-in-terminal = That cannot be undone, so I don't take it through your agent. In a terminal, run `retrocoach tell { $name }`.
mcp-confirm = Your agent says that you wrote “{ $words }”. Agree only if you did.
mcp-keeps = I would remember: { $what }
mcp-drops = I would drop: { $what }
mcp-deletes = That deletes something for good.
mcp-not-confirmed = I got no yes in your agent's dialog, so I changed nothing. Say it again, or if no dialog opened, say it in a terminal, in `retrocoach retro`.
mcp-nothing-read = There is nothing to review.
mcp-warnings = Reading your logs gave warnings. They may name a project that you exclude, so see them in a terminal: `retrocoach extract`.
