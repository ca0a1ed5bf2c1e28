"""The front end for programs: one JSON object to a line."""
