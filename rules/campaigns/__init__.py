"""The rules that every campaign has, whatever its game."""
