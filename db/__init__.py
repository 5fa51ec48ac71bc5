"""What is remembered: one SQLite file, its tables and its migrations."""
