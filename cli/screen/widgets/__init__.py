"""The parts that any page is drawn from."""
