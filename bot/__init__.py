"""The ways in and out, and the one place where parts are wired."""
