"""What a campaign keeps of its story: passages, recaps, notes and added messages."""
