"""Whole evenings under random faults, and the checks on what came of them."""
