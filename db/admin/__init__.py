"""Migrating, backing up and erasing, on connections of their own."""
