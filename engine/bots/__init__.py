"""Computer players. Each gets a seat's `View` and nothing more, and can play any rules."""
