"""What happens on each event, on every platform."""
