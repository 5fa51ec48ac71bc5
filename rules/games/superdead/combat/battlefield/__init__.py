"""Where a fight stands: who is where, with what, and waiting for whom."""
