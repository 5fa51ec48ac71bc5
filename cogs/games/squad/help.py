"""What `/help` says of the things in Zombie Squad's book."""

from rules.core.books import read_data
from rules.core.play import AnyPlay
from rules.games.squad.model.book import ABILITIES, BOOK

GUIDES = read_data(__package__, "guides")


def glossary(_play: AnyPlay) -> dict[str, str]:
    return {
        **{f"Ability: {n.title()}": f"Roll it with `/squad task ability:{n}`." for n in ABILITIES},
        **dict.fromkeys(BOOK.zombies, "A GM brings one on with `/squad fight`."),
        **dict.fromkeys(
            BOOK.vehicles, "A GM adds one with `/squad vehicle`, and `/squad ride` gets you in."
        ),
        **{
            f"{kind.title()}: {name}": "Pick it up with `/squad take`. The GM gives it a die."
            for kind, names in BOOK.stuff.items()
            for name in names
        },
    }
