"""Undead Awakening's commands and cards."""
