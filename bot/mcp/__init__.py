"""The retro inside the person's own coding agent, which is called the host and acts as the model."""
