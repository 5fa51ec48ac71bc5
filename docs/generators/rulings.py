"""Each game's page of rulings, from what its Why? button says."""

from rules.core.play import AnyGame

_INTRODUCTION = """\
Each rule in our words, then what we decided where the book conflicts or is silent. The **Why?**
button says the same. `make docs` writes this page from the game's data."""


def file_name(game: AnyGame) -> str:
    return f"{game.title.lower().replace(' ', '-')}-rulings.md"


def page(game: AnyGame) -> str:
    parts = [f"# {game.title}: rulings", _INTRODUCTION]
    for ruling in game.rulings.values():
        parts += [f"## {ruling.title}", ruling.book, ruling.ours and f"**Ours:** {ruling.ours}"]
    return "\n\n".join(filter(None, parts)) + "\n"
