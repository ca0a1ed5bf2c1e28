"""How the members agree on each step, and on going on without somebody."""
