"""The cards for notes."""
