"""Seats for browsers. Each gets a `Session` of its own on this machine, and a thin view of it."""
