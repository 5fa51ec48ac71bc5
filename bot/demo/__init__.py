"""The practice table, which needs no Discord."""
