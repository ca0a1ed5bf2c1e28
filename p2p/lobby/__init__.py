"""A table before a match and between two: at the host, at a guest, and while it has no host."""
