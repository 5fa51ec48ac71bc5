"""The manual's generated pages. `make docs` writes them."""

import asyncio
from collections.abc import Sequence

from cogs.shared.cards.help_topics import Command
from docs.generators import DOCS, commands, rulings
from rules.registry import GAMES


def pages(tree: Sequence[Command]) -> dict[str, str]:
    """By file name."""
    return {
        "commands.md": commands.page(tree),
        **{rulings.file_name(game): rulings.page(game) for game in GAMES.values()},
    }


if __name__ == "__main__":
    for name, page in pages(asyncio.run(commands.load())).items():
        (DOCS / name).write_text(page, encoding="utf-8")
