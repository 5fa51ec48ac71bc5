"""What the games say. Pure and synchronous: dice and the time are always handed in."""
