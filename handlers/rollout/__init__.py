"""Bringing people to the bot: invitations, the announcement, and how many have come."""
