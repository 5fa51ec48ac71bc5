"""What all of this game's cogs share."""
