"""What the director does to the party, each by way of the game's own rules."""
