"""The cards of posts in character."""
