"""A fight as a picture: who stands where."""
