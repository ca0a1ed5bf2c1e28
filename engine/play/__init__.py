"""A match under way: its public state, the legal moves, and the score."""
