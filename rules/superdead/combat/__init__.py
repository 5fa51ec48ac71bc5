"""Fights, hordes and showdowns."""
