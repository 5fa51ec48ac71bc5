"""Super Dead's commands and cards."""
