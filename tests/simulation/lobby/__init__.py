"""Real sessions, from the first call to the last match, on a virtual clock and network."""
