"""The retrocoach command: Click declarations only. The work is done in the other folders."""
