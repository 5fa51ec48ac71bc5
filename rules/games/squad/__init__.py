"""Zombie Squad, by Tim Hartin."""
