"""The match as a series of steps on the encrypted deck."""
