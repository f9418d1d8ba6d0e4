"""Model clients, and what is wrapped around them."""
