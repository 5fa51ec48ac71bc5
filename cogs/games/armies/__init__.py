"""Unknown Armies' commands and cards."""
