"""A table's text, cut into records and lines."""
