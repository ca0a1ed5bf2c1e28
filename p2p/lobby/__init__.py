"""A table before its match starts, at the host and at a guest."""
