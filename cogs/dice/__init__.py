"""`/roll`, `/macro` and `/odds`, for any table."""
