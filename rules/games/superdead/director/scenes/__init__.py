"""The pages of a story: scenes that wait for a choice, and steps that play at once."""
