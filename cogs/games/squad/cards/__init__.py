"""The cards for Zombie Squad's events."""
