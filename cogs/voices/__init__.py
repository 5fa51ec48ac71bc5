"""`/say`, and what a right-click does with its posts."""
