"""The buttons of a game with no GM."""
