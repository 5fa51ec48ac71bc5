"""The party's four secret scarcities, for a campaign of any game."""
