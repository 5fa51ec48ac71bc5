"""Firing timers, and sending the messages that are owed."""
