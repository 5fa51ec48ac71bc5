"""Measurements, run with `make bench`. The tests time nothing."""
