"""Sample Claude Code logs for the demo: two invented weeks of one developer's work, in `logs/`."""
