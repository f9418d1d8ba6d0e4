"""Lessons: findings, where each should land, and whether it then stopped coming back."""
