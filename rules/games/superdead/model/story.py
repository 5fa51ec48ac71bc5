"""What the director remembers of a game with no GM. No person is shown it."""

from pydantic import Field

from rules.core.model import Model


class Vote(Model):
    hero_id: str
    choice: str


class Posted(Model):
    """The scene whose card is open, with enough of it to close that card."""

    page: str
    title: str
    text: list[str]
    chosen: str = ""


class Fever(Model):
    """How one victim's bites seem to run. A safe one has a deadline too."""

    bites: int = 0  # those counted so far
    courses: list[tuple[int, int]] = Field(default_factory=list)  # from and until, soonest first
    stage: str | None = None  # the last that they felt


class Battle(Model):
    """The director's part in the fight under way."""

    heroes: list[str] = Field(default_factory=list)  # all who have been in it
    warned: list[str] = Field(default_factory=list)  # those whom a horde has caught once
    hushed: bool = False  # no zombies come while it lasts
    running: bool = False
    unseen: bool = False  # no board has been posted
    villain: str | None = None  # by key, in a showdown
    heroes_next: bool = True
    won: str = ""  # what is told of a victory
    recap: str = ""  # and how a recap has it
    lost: str = ""  # the page that a defeat leads to
    fled: str = ""  # the page that flight leads to, if that is another
    fleeing: bool = False  # someone got away, in the latest results
    stalled: bool = False  # all its heroes are away
    reported: str = ""  # the subject of the latest result card
    advice: list[str] = Field(default_factory=list)  # for the board


class Room(Model):
    area: str
    holds: str = ""  # the key of its obstacle, survivor or dilemma
    done: bool = False


class Site(Model):
    lead: str | None = None  # its hook in the plot, while that is open
    expires: int | None = None
    visited: bool = False
    rooms: list[Room] = Field(default_factory=list)  # until its prize is taken


class Venture(Model):
    """The open campaign."""

    setting: str
    sites: dict[str, Site] = Field(default_factory=dict)  # by kind
    at: str | None = None  # the site that the party is in
    faction: str  # the one at hand
    standing: dict[str, int] = Field(default_factory=dict)
    defences: int
    clues: int = 0  # each counts as one session of the book's arc
    deeds: list[str] = Field(default_factory=list)  # since the party left home
    granted: list[str] = Field(default_factory=list)  # the survivors who have what they wanted


class Story(Model):
    adventure: str | None = None
    venture: Venture | None = None
    session: int = 1  # each story is one
    over: bool = False
    pages: list[str]  # the one at hand, then what follows. Each is a kind, a colon and a key
    marks: list[str] = Field(default_factory=list)
    followers: list[str] = Field(default_factory=list)  # NPCs who travel with the party, by key
    dealt: dict[str, list[str]] = Field(default_factory=dict)  # from each deck, so none repeats
    tempted: list[str] = Field(default_factory=list)  # the flaws that have had their scene
    seen: list[str] = Field(default_factory=list)  # the kinds of site visited, in any town
    taught: list[str] = Field(default_factory=list)
    noisy: bool = False  # the party has made a noise in this place
    battle: Battle | None = None
    fevers: dict[str, Fever] = Field(default_factory=dict)  # by infection
    secrets: list[str] = Field(default_factory=list)  # told at the end

    serial: int = 0  # counts scene cards, whose buttons carry it
    posted: Posted | None = None
    votes: list[Vote] = Field(default_factory=list)
    wait: str = ""  # names what the table is waiting for
    overdue: bool = False  # anyone may go on without those whom it waits for
    dozing: bool = False  # paused for want of a press, so any press resumes
    skippable: bool = False  # paused by the X-card

    # Heroes, by id.
    silent: list[str] = Field(default_factory=list)  # not waited for until their player acts
    untried: list[str] = Field(default_factory=list)  # yet to roll, so they can be rerolled
    unsaid: list[str] = Field(default_factory=list)  # fallen, with last words still to write
