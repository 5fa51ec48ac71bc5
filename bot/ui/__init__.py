"""Cards, their controls, and rendering them as Discord messages."""
