"""English, Swedish and Dutch."""
