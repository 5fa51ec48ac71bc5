"""Super Dead's random tables, organizations and micro settings, typed."""

from rules.core.books import read_data, validated
from rules.core.model import BookData
from rules.core.table import Row, Table
from rules.games.superdead.heroes.npcs import KINDS_OF_PEOPLE
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.world.stakes import WORDING


class Organization(BookData):
    name: str
    kind: str
    span: tuple[int, int] | None = None  # on d100. None can only be chosen
    detail: str = ""  # as in a table's row
    outlook: str
    leader: str
    members: str


class SettingPlace(BookData):
    neighborhood: str
    note: str
    known: bool = False


class Setting(BookData):
    name: str
    state: str
    opening: str
    factions: dict[str, str]
    rumors_are: str = "rumors"
    rumors: list[str]
    places: dict[str, SettingPlace]  # the party starts at the first
    routes: list[tuple[str, str, float]]  # in miles

    @property
    def table(self) -> Table:
        return Table.listing(f"{self.name} {self.rumors_are}", self.rumors, secret=True)


def _written() -> dict[str, Table]:
    tables = {}
    for name, table in read_data(__package__, "tables").items():
        secret = table.get("secret", False)
        if "dice" in table:
            rows = [Row(low=low, high=high, text=text) for low, high, text in table["rows"]]
            tables[name] = Table(name=name, dice=table["dice"], rows=rows, secret=secret)
        else:
            tables[name] = Table.listing(name, table["rows"], secret=secret)
    return tables


def _with_names(file: str) -> dict[str, object]:
    return {name: {"name": name, **each} for name, each in read_data(__package__, file).items()}


ORGANIZATIONS = validated(list[Organization], [*_with_names("organizations").values()])
SETTINGS = validated(dict[str, Setting], _with_names("settings"))
WRITTEN = _written()
ENCOUNTERS = WRITTEN["Encounters"]
ORGANIZATION_TABLE = Table(
    name="Organizations",
    dice="1d100",
    rows=[
        Row(low=each.span[0], high=each.span[1], text=f"{each.name} ({each.kind}){each.detail}")
        for each in ORGANIZATIONS
        if each.span
    ],
    secret=False,
)
TABLES = [
    *WRITTEN.values(),
    ORGANIZATION_TABLE,
    *(setting.table for setting in SETTINGS.values()),
    Table.listing("Opening stakes", [*WORDING.values(), "Roll twice"]),
    Table.listing("Backgrounds", BOOK.backgrounds),
    Table.listing("Powers", BOOK.powers),
    Table.listing("Flaws", BOOK.flaws),
    Table.listing("Stress relief", BOOK.reliefs),
    Table.listing("Bonds", BOOK.bonds),
    Table.listing("Wounds", BOOK.injuries),
    Table.listing("Disfigurements", BOOK.disfigurements),
    Table.listing("Stat blocks", KINDS_OF_PEOPLE),
]
