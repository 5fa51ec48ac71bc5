"""The cards for Undead Awakening's events."""
