"""Set-ups for each game's tests."""
