"""The parts of the card table, drawn on a canvas."""
