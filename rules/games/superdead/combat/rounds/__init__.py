"""A round of a fight: its phases, and the moves and attacks in them."""
