"""The pages of the full screen, which turn keys into actions."""
