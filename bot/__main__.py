"""`python -m bot`, the same as `superdead-bot`."""

from bot.cli import main

main()
