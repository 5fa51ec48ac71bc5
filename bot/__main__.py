"""`python -m bot`, the same as `superdead-bot`."""

from bot.cli.main import main

main()
