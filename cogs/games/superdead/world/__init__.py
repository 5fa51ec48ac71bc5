"""`/map`, `/plot` and `/world`, and Super Dead's tables for `/table`."""
