"""The board: the conquest as the table knows it."""

from rules.campaigns import characters
from rules.core.events import Event, TakenBack
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.undead.heroes import vitals
from rules.games.undead.model.book import ABILITIES, BOOK, Domain, abilities_of
from rules.games.undead.model.sandboxes import SANDBOXES
from rules.games.undead.model.state import MAX_RATING, Awakened, Phase, Raid, Threat, UndeadPlay
from rules.games.undead.world import clocks, domains
from rules.games.undead.world.factions import UNDER_WAY

RATING = "rating"
_SUBJECT = "state/conquest"
_USUAL_MOVES = ["surge", "meddle", "sow", "creep", "summon", "incant"]


class FrontLine(Model):
    domain: Domain
    faction: str
    rating: int
    abilities: list[str]
    empowered: bool
    threat: Threat | None
    rolled: bool
    dominated: bool
    defenses: list[tuple[str, bool]]  # the known ones, and whether they are confronted
    secrets: int


class Board(Event, kind="undead.Board", record="none"):
    subject: str | None = _SUBJECT
    pinned: bool = True
    phase: Phase
    step: int
    fronts: list[FrontLine]
    candle: int
    length: int | None
    least_rot: int
    last: bool
    dark_plan: str
    raid: Raid | None
    assault: Domain | None
    rift: str | None
    powers: list[str]
    threat_owed: list[Domain]
    boons: int
    moves: dict[str, int]  # left, by name
    zombies: bool
    unrisen: list[str]  # those whose zombie has yet to rise
    clocks: list[str]


def powers(play: UndeadPlay) -> list[str]:
    """What this raid can still win. The first gives an ability, and a theme says which."""
    conquest = play.state.conquest
    if not (conquest.raid and conquest.raid.power_owed):
        return []
    if conquest.theme and not conquest.raids:
        return [SANDBOXES[conquest.theme].ability]
    front = conquest.front(conquest.raid.domain)
    new = [name for name in abilities_of(conquest.raid.domain) if name not in front.abilities]
    higher = [RATING] if conquest.raids and front.rating < MAX_RATING else []
    return higher + (new if len(front.abilities) < front.rating else [])


def slots(play: UndeadPlay, who: Awakened) -> dict[str, list[str]]:
    """Their unspent moves, the narrowest first, each with what it can be spent on."""
    sheet, conquest = who.sheet, play.state.conquest
    if sheet.fate != "awake":
        return {"Reflect": ["reflect"]} if sheet.fate == "destroyed" else {}
    usual = [*_USUAL_MOVES]
    usual += (
        ["vault"] if "Ancient Vault" in conquest.abilities and not conquest.vault_opened else []
    )
    usual += ["beast"] if conquest.beast == "slain" else []
    every = {name: ABILITIES[name].moves for name in sheet.known if ABILITIES[name].moves}
    every |= {"Move": usual} | ({"Bonus move": usual} if conquest.bonus_move else {})
    return {slot: moves for slot, moves in every.items() if slot not in sheet.moves_used}


def open_moves(play: UndeadPlay, who: Awakened) -> list[str]:
    return [move for move in BOOK.moves if any(move in each for each in slots(play, who).values())]


def board(play: UndeadPlay, *, quiet: bool = True) -> Board:
    conquest, party = play.state.conquest, characters.on_stage(play)
    fronts = [
        FrontLine(
            **front.model_dump(exclude={"defenses", "mutated"}),
            domain=domain,
            defenses=[(d.name, d.confronted) for d in front.defenses if not d.secret],
            secrets=sum(each.secret for each in front.defenses),
        )
        for domain, front in conquest.fronts.items()
    ]
    return Board(
        **conquest.model_dump(
            include={"phase", "step", "candle", "dark_plan", "raid", "assault", "rift", "boons"}
        ),
        channel_id=conquest.channel_id or None,
        quiet=quiet,
        fronts=fronts,
        length=play.state.candle_length,
        least_rot=conquest.least_rot,
        last=conquest.burnt_out,
        powers=powers(play),
        threat_owed=next(iter(conquest.threats_owed), []),
        moves={e.name: len(slots(play, e)) for e in party if conquest.phase == "conquest"},
        zombies=any(each.sheet.zombie for each in party),
        unrisen=[e.name for e in party if e.sheet.zombie and not e.sheet.zombie.best],
        clocks=[clocks.describe(each) for each in play.state.clocks.values()],
    )


def post(play: UndeadPlay) -> Board:
    """At the bottom of this channel."""
    domains.during(play, *UNDER_WAY, "won", "lost")
    play.state.conquest.channel_id = play.channel_id
    return board(play, quiet=False)


def enter(play: UndeadPlay, phase: Phase) -> Board:
    conquest = play.state.conquest
    if conquest.phase not in ("unset", "planning"):
        for each in characters.everyone(play):
            vitals.end_phase(each)
    conquest.phase, conquest.step = phase, conquest.step + 1
    return post(play)


def check_fresh(play: UndeadPlay, step: str) -> None:
    if step != str(play.state.conquest.step):
        raise Refusal("The conquest has moved on since that card. Use the newest board.")


def status(play: UndeadPlay, key: str) -> list[Event]:
    if play.state.conquest.phase != "unset":
        return [board(play)]
    return [TakenBack(subject=_SUBJECT)] if key == "conquest" else []


def situation(play: UndeadPlay) -> list[str]:
    conquest, length = play.state.conquest, play.state.candle_length
    if conquest.phase not in UNDER_WAY:
        return []
    threats = [
        f"{domain.title()} is threatened: {front.threat.name}."
        for domain, front in conquest.fronts.items()
        if front.threat
    ]
    return [
        *([f"The Candle has burned {conquest.candle} of {length}."] if length else []),
        *threats,
    ]
