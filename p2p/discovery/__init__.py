"""Finding tables on the LAN, and saying why none is found."""
