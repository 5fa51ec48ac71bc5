"""Kills the real process again and again under play, and then audits what is left."""
