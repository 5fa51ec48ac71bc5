"""The commands that work in every game."""
