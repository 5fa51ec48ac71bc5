"""Speaking in character, in any game."""
