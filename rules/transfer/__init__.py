"""Campaigns and characters as files."""
