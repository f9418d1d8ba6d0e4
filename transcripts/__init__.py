"""From raw logs to scrubbed sessions."""
