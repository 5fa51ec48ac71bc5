"""`/combat`, `/attack` and `/showdown`."""
