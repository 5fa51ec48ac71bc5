"""The cards for each of Super Dead's events."""
