"""Notes and handouts, searching them, and adding to the record."""
