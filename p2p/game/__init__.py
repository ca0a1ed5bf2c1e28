"""A match in play: the peer, its links to the others, and the seats that play by themselves."""
