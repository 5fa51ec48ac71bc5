"""Random tables for every game: the book's, and the GMs' own."""
