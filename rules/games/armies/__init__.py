"""Unknown Armies, with house rules for surviving zombies."""
