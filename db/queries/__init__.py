"""What the running bot asks of each table."""
