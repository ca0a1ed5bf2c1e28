"""HTTP and WebSocket: who gets in, and how much they may ask."""
