"""The retrocoach command."""
