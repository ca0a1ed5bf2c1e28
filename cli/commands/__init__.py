"""The command line. Nothing is imported here, so that `--help` stays quick."""
