"""What the games' rules are built from."""
