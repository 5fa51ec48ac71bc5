"""Zombie Squad's commands and cards."""
