"""The cards for Unknown Armies' events."""
