"""What travels between peers: its encoding, its signatures and its limits."""
