"""The types that every rule is written in."""
