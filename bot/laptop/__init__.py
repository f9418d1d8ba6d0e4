"""The local agent: what runs on the computer where the logs are."""
