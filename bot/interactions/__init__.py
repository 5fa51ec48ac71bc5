"""Receiving and answering Discord's interactions."""
