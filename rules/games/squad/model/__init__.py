"""The book's data, the sheet and the stored state."""
