"""What people type and press, and how each event reads."""
