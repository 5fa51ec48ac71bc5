"""The world around the characters."""
