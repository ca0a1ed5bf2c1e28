"""The rules as data: the options, their checks, and rule files."""
