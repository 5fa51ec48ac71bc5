"""The game's tables, typed."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from rules.core.books import read_book, read_data, read_rulings, validated
from rules.core.model import BookData

Action = Literal[
    "scan", "tinker", "trick", "finesse", "skulk", "smash", "command", "horrify", "invoke"
]
Attribute = Literal["brains", "muscles", "guts"]
Calling = Literal["Abomination", "Defiler", "Lich", "Lurker", "Reaver", "Revenant", "Hivemind"]
Domain = Literal["horde", "horror", "corruption"]
Impulse = Literal["hunger", "reverie", "torment"]
Position = Literal["dominant", "default", "dire", "deadly"]
Effect = Literal["strong", "default", "weak", "zero"]
Plan = Literal["infiltrate", "overrun", "strike", "terrorize", "unleash"]
Kind = Literal["action", "resist", "spell", "concoction", "knell", "minion"]
Upgrade = Literal[
    "adept", "companion", "dormant", "equipped", "expendable", "oozing", "ravenous", "twisted",
    "versatile",
]  # fmt: skip
# Until its maker next acts, the phase ends, a raid ends, or someone uses it up or ends it.
Lasts = Literal["roll", "phase", "raid", "kept"]
MarkKind = Literal["effect", "spell", "concoction", "target", "tracked"]
CandleTheme = Literal["candle", "eclipse", "crystal", "countdown", "runes", "egg", "orb"]
Step = Literal[
    "act", "cast", "brew", "team", "assist", "resist", "resist death", "shield", "be shielded",
    "defend", "harvest", "harm", "perish", "knell", "avenge", "use", "decide", "be compelled",
    "refuse", "minions", "hive", "advance", "move", "reflect", "pay", "brace", "emerge", "feed",
    "awaken", "leave",
]  # fmt: skip
Dots = dict[Action, Annotated[int, Field(ge=0, le=3)]]

ACTIONS: tuple[Action, ...] = get_args(Action)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
CALLINGS: tuple[Calling, ...] = get_args(Calling)
DOMAINS: tuple[Domain, ...] = get_args(Domain)
POSITIONS: tuple[Position, ...] = get_args(Position)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
PLANS: tuple[Plan, ...] = get_args(Plan)
UPGRADES: tuple[Upgrade, ...] = get_args(Upgrade)
ATTRIBUTE_OF = {action: ATTRIBUTES[place // 3] for place, action in enumerate(ACTIONS)}


class Marking(BookData):
    """The mark that something leaves."""

    name: str = ""  # in place of its ability's
    lasts: Lasts = "phase"
    kind: MarkKind = "effect"
    on_board: bool = False
    picks: list[str] = Field(default_factory=list)  # the player chooses one
    asks: str = ""  # or answers this
    die: str | None = None  # it ends when this banked die is used


class Twist(BookData):
    """What an ability does to a roll."""

    name: str
    ability: str
    on: list[Kind] = Field(default=["action"])
    actions: list[Action] = Field(default=[*ACTIONS])
    always: bool = False  # the bot applies it. Any other is a toggle
    needs: str | None = None  # a key of `twists.circumstances`
    group: str | None = None  # a roll takes one of a group
    banked: bool = False  # earned first, and used up by the roll
    shared: bool = False  # any ally may use it up
    passed: bool = False  # only an ally may
    fleeting: bool = False  # lost unless their very next action uses it
    dice: int = 0
    stress: int = 0
    essence: int = 0
    trophies: int = 0
    packs: int = 0
    discount: int = 0  # off the stress of resisting
    absorbs: int = 0  # stress that a successful resistance clears
    reckless: bool = False  # its consequences can't be resisted
    # Rewards, by result: those that `twists.reward` knows, or a twist to bank.
    unless_failed: list[str] = Field(default_factory=list)
    success: list[str] = Field(default_factory=list)
    critical: list[str] = Field(default_factory=list)
    hint: str = ""  # shown beside its toggle, in place of the ability's summary
    note: str = ""  # said on any result
    then: str = ""  # said on a success
    mark: Marking | None = None  # left by a success


class Use(BookData):
    """What an ability does apart from a roll."""

    name: str
    ability: str
    stress: int = 0
    essence: int = 0
    mutation: int = 0
    step: Step = "use"  # what they must be in a state to do
    anyone: bool = False  # the party's affair, whatever state they are in
    phase: Literal["raid", "planning or raid"] | None = None
    choices: list[str] = Field(default_factory=list)
    banks: str | None = None
    ally: bool = False  # it is banked for someone else
    effect: str | None = None  # a key of `effects.EFFECTS`
    mark: Marking | None = None
    hint: str = ""  # shown in its menu, in place of the ability's summary


class Retinue(BookData):
    name: str
    dots: Dots
    upgrades: list[Upgrade] = Field(default_factory=list)


class Ability(BookData):
    name: str
    source: str
    summary: str
    core: bool = False
    twists: list[Twist]
    uses: list[Use]
    moves: list[str] = Field(default_factory=list)  # one extra move, for any of these
    pack: Retinue | None = None
    gear: int = 0
    supply: int = 0
    defenses: int = 0
    defense: str | None = None


class Outline(BookData):
    summary: str
    spread: list[Action]  # from the highest rating down
    gear: list[str]
    defense: str | None = None


class CandleLook(BookData):
    name: str
    icon: str
    spent: str  # a tick that has passed
    left: str
    moves: str  # the verb for a tick
    out: str
    counts_down: bool = False


class Atmosphere(BookData):
    question: str
    further: str


class Book(BookData):
    callings: dict[Calling, Outline]
    types: dict[str, str]
    upgrades: dict[Upgrade, str]
    plans: dict[Plan, str]
    moves: dict[str, str]
    candles: dict[CandleTheme, CandleLook]
    atmosphere: dict[Domain, Atmosphere]


def _ability(source: str, name: str, entry: dict[str, Any]) -> dict[str, Any]:
    entry = {"twists": [], "uses": [], **entry}
    parts = {
        part: [{"name": name, "ability": name, **each} for each in entry[part]]
        for part in ("twists", "uses")
    }
    return {**entry, **parts, "name": name, "source": source}


BOOK = read_book(__package__, "book", Book)
RULINGS = read_rulings(__package__)
_ENTRIES = (
    _ability(source, name, entry)
    for source, entries in read_data(__package__, "abilities").items()
    for name, entry in entries.items()
)
ABILITIES = {each.name: each for each in validated(list[Ability], _ENTRIES)}
TWISTS = {twist.name: twist for each in ABILITIES.values() for twist in each.twists}
USES = {use.name: use for each in ABILITIES.values() for use in each.uses}


def abilities_of(*sources: str, core: bool = False) -> list[str]:
    return [a.name for a in ABILITIES.values() if a.source in sources and a.core == core]
