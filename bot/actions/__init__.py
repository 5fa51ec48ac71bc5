"""Running a rule in a transaction, and working out who is told what."""
