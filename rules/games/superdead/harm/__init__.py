"""Wounds, bites and death."""
