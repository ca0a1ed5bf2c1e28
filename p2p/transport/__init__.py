"""Authenticated links between two peers, over TLS."""
