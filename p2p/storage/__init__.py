"""What is kept on disk: journals and records."""
