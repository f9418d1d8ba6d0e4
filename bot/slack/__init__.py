"""Slack, in Socket Mode."""
