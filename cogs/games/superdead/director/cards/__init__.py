"""The director's cards."""
