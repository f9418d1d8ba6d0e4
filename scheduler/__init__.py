"""When things run, and that they surely do."""
