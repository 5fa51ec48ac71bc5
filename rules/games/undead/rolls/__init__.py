"""Rolling for what a character tries."""
