"""Each game's page of rulings, from what its Why? button says. `make docs` writes them."""

from pathlib import Path

from rules.games import GAMES

DOCS = Path(__file__).parents[2] / "docs"
INTRODUCTION = """\
Each rule in our words, then what we decided where the book conflicts or is silent. The **Why?**
button says the same. `make docs` writes this page from the game's data."""


def path_for(game):
    return DOCS / f"{game.title.lower().replace(' ', '-')}-rulings.md"


def page_for(game):
    parts = [
        f"# {game.title}: rulings",
        INTRODUCTION,
    ]
    for ruling in game.rulings.values():
        parts += [f"## {ruling.title}", ruling.book, ruling.ours and f"**Ours:** {ruling.ours}"]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    for game in GAMES.values():
        path_for(game).write_text(page_for(game), encoding="utf-8")
