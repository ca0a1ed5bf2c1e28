"""The hash chain of steps, and what may be added to it."""
