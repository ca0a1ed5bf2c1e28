"""A match as a file that anyone can check and replay."""
