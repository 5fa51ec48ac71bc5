"""The `superdead-bot` command."""
