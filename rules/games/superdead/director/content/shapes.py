"""The shapes of adventures, sites, obstacles and people. docs/adventures.md describes each."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from rules.core.model import BookData
from rules.games.superdead.heroes.npcs import ANYONE, STAT_BLOCKS
from rules.games.superdead.model.book import BOOK, Attribute
from rules.games.superdead.model.items import CATALOGUE
from rules.games.superdead.model.sheet import Use
from rules.games.superdead.model.world import Text
from rules.games.superdead.rolls.difficulty import DIFFICULTIES


def _one_of(*names: str) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"{name} is not one of {', '.join(names)}")
        return name

    return AfterValidator(check)


Thing = Annotated[str, _one_of(*CATALOGUE)]
Label = Annotated[str, Field(max_length=34)]  # about what a phone shows of a button
Where = Literal["entry", "passage", "dead", "store"]
Need = Literal["food", "medicine", "defences", "a survivor"]


class Content(BookData):
    model_config = ConfigDict(extra="forbid")


class Foes(Content):
    who: str = "shambler"  # a kind of zombie, a stat block, or for a showdown a person's key
    each: bool = False  # one for each hero, which is the most that is ever placed
    showdown: bool = False
    hushes: bool = False  # no zombies come while it lasts
    won: str = ""
    recap: str = ""  # of the victory
    lost: str = ""  # a page. With none, the party is driven off
    fled: str = ""  # a page, if flight doesn't lead to `lost`


class Outcome(Content):
    """What happens. A card shows the costs among these before the press."""

    text: str = ""
    recap: str = ""  # one sentence, for a turn that the story should remember
    minutes: int = Field(default=0, ge=0)
    noise: Annotated[str, _one_of(*BOOK.noises)] | None = None
    stress: int = 0  # below 0 is relief
    wounds: int = Field(default=0, ge=0, le=2)
    drops: bool = False  # something that they carry
    spend: list[Thing] = Field(default_factory=list)
    gain: list[Thing] = Field(default_factory=list)
    food: int = 0  # days of it, for each hero
    joins: str = ""  # a person's key
    loses: str = ""  # likewise
    dies: bool = False  # the hero who chose it
    fight: Foes | None = None
    horde: int = 0
    defences: int = 0
    standing: int = 0  # with the faction at hand
    clue: bool = False
    marks: list[str] = Field(default_factory=list)
    place: str = ""  # of the adventure's, which the party walks to first
    to: list[str] | None = None  # the pages that take this one's place. None stays

    @model_validator(mode="after")
    def _recaps_what_is_told(self) -> Self:
        if self.recap and not self.text:
            raise ValueError("a recap needs a text, whose card keeps it")
        return self


class Choice(Outcome):
    label: Label
    needs: list[str] = Field(default_factory=list)  # marks. One that starts with ! must be missing
    warns: str = ""  # a cost that no other field shows
    own: bool = False  # a hero's own act, which needs no vote
    aside: bool = False  # always there, so its button is a plain one
    only: str = ""  # the one hero whose choice it is


class Approach(Outcome):
    """A way past an obstacle. It asks for a save, a power or gear, or else is loud."""

    label: Label
    minutes: int = Field(default=1, ge=0)
    save: Attribute | None = None
    difficulty: Annotated[str, _one_of(*list(DIFFICULTIES)[:-1])] = "normal"
    fits: list[Annotated[str, _one_of(*BOOK.backgrounds, *BOOK.skills)]] = Field(
        default_factory=list
    )
    use: Use | None = None
    total: int = 4
    gear: Thing | None = None

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        asked = [each for each in (self.save, self.use, self.gear) if each]
        if len(asked) > 1 or not (asked or self.noise):
            raise ValueError(f"{self.label} needs one of save, use and gear, or else a noise")
        return self


class Obstacle(Content):
    where: Where | None = None  # in a generated site
    text: str = ""
    ways: list[Approach] = Field(min_length=2, max_length=4)
    setback: Outcome  # a failed roll gets through too, at this price

    @model_validator(mode="after")
    def _open_to_anyone(self) -> Self:
        if not any(way.save for way in self.ways):
            raise ValueError("an obstacle needs a save among its ways, which any hero can try")
        return self

    @property
    def careful(self) -> Approach:
        return next(way for way in self.ways if way.save)


class Scene(Content):
    title: str = ""
    text: str = ""
    lesson: str = ""
    obstacle: Obstacle | None = None
    then: Outcome = Outcome(to=[])  # once the obstacle is passed
    choices: list[Choice] = Field(default_factory=list)
    skip: Outcome | None = None  # after an X-card, if not `then` or else the first choice

    @property
    def outcomes(self) -> list[Outcome]:
        past = [*self.obstacle.ways, self.obstacle.setback, self.then] if self.obstacle else []
        return [*past, *self.choices]


class Person(Content):
    name: str
    text: Text
    like: Annotated[str, _one_of(*STAT_BLOCKS)] = ANYONE
    skill: Annotated[str, _one_of(*BOOK.skills)] | None = None
    powers: dict[str, int] = Field(default_factory=dict)


class Survivor(Person):
    wants: Thing
    thanks: str


class Flaw(Outcome):
    """The price of giving in, whose `text` is told only then."""

    tempts: str


class Ending(Content):
    name: str
    text: str
    recap: str
    needs: list[str] = Field(default_factory=list)
    deeds: list[Annotated[str, _one_of(*BOOK.awards)]] = Field(default_factory=list)

    @property
    def rescue(self) -> bool:
        return "Rescuing survivors" in self.deeds


class Stop(Content):
    note: Text  # for a GM
    minutes: int = 0  # from the one before
    text: str = ""  # the walk there
    recap: str = ""


class Deadline(Content):
    at: int  # the game's minute
    until: str  # the mark that stops it
    name: str
    ending: str


class Adventure(Content):
    title: str
    premise: str  # which opens its recap
    starts: int  # the game's minute
    deadline: Deadline
    leaving: Scene  # for a party that would walk away, which every area offers
    places: dict[str, Stop]
    people: dict[str, Person]
    areas: dict[str, Scene]  # it opens on the first
    endings: dict[str, Ending]  # `end:` with no key is the first whose needs are met
    handouts: dict[str, str] = Field(default_factory=dict)


class Area(Content):
    name: Label
    text: str
    holds: Where | Literal["find", "survivor", "dilemma"]
    off: str = ""  # the area that it opens from, if it is off the main way


class SiteKind(Content):
    name: Label
    offers: Need
    lead: Text
    areas: dict[str, Area] = Field(min_length=3, max_length=6)  # the last holds the prize
    prize: Outcome


class Villain(Person):
    lair: str  # one of the setting's places
    home: str
    factions: dict[str, str]  # what each one's people are called
    points: list[Text] = Field(min_length=7, max_length=7)  # the book's arc
    moves: list[Outcome] = Field(min_length=3, max_length=3)
    siege: Text  # the last move
    won: str
    lost: str


class Lines(Content):
    """All that belongs to no one adventure or site."""

    names: list[str]
    weapons: list[Thing]
    tools: list[Thing]
    uses: dict[str, list[Use]]
    lessons: dict[str, str]
    decks: dict[str, list[Outcome]]
    flaws: dict[str, Flaw]
    endings: dict[str, Ending]
