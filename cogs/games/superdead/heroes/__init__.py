"""Making characters, and what they have, learn and feel."""
