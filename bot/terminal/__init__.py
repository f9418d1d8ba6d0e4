"""The retro in a terminal."""
