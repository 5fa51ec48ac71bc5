"""The random tables, and a ready setting for each theme."""

from rules.core.books import read_book
from rules.core.model import BookData
from rules.core.table import D66, Row, Table, totals
from rules.games.undead.model.book import DOMAINS, Domain
from rules.games.undead.model.state import Theme


class Faction(BookData):
    name: str
    summary: str
    atmosphere: str  # of the domain that it holds
    defenses: list[str]
    secrets: list[str]
    threats: list[str]


class Sandbox(BookData):
    name: str
    origin: str
    domain: Domain
    ability: str
    questions: list[str]
    factions: dict[Domain, Faction]


class Prompts(BookData):
    threats: dict[Domain, list[str]]
    defenses: dict[Domain, list[str]]
    adventurers: list[str]
    zombies: list[str]


SANDBOXES = read_book(__package__, "sandboxes", dict[str, Sandbox])
PROMPTS = read_book(__package__, "tables", Prompts)


def threats(theme: Theme | None, domain: Domain) -> list[str]:
    return SANDBOXES[theme].factions[domain].threats if theme else PROMPTS.threats[domain]


def defenses(theme: Theme | None, domain: Domain, *, secret: bool) -> list[str]:
    if theme is None:
        return PROMPTS.defenses[domain]
    faction = SANDBOXES[theme].factions[domain]
    return faction.secrets if secret else faction.defenses


def _d66(name: str, texts: list[str]) -> Table:
    rows = [Row(low=n, high=n, text=text) for n, text in zip(totals(D66), texts, strict=True)]
    return Table(name=name, dice=D66, rows=rows, secret=False)


def _by_domain(name: str, texts: dict[Domain, list[str]]) -> Table:
    """The first die picks the domain, two faces each, and the second the row."""
    rows = [f"{d.title()}: {text}" for d in DOMAINS for _ in range(2) for text in texts[d]]
    return _d66(name, rows)


TABLES = [
    _by_domain("Threats", PROMPTS.threats),
    _by_domain("Defenses", PROMPTS.defenses),
    _d66("Adventurers", PROMPTS.adventurers),
    _d66("Zombies", PROMPTS.zombies),
]
