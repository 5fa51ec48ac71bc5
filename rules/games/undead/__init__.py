"""Wicked Ones: Undead Awakening."""
