"""What the director has to tell, as data."""
