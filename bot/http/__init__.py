"""The port on which devices reach the bot."""
