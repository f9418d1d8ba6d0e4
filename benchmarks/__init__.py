"""Measurements of speed, cost and quality."""
