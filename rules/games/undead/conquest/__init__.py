"""The conquest's cycle of raids and moves."""
