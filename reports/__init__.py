"""Notes and pages made from results. Templates; no decisions."""
