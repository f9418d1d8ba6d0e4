"""Cohorts and teams. A group has a lane of its own, like a person, so its record has one writer."""
