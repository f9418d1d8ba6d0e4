"""GitHub, read-only: nothing here posts, and no query is a mutation."""
