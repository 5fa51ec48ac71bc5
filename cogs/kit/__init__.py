"""What the games' commands and cards are built from."""
