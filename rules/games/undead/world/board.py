"""The board: the conquest as the table knows it."""

from rules.campaigns import characters
from rules.core.events import Event, TakenBack
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.undead.heroes import marks, vitals
from rules.games.undead.model.book import ABILITIES, CandleTheme, Domain, abilities_of
from rules.games.undead.model.sandboxes import SANDBOXES
from rules.games.undead.model.state import MAX_RATING, Awakened, Phase, Raid, Threat, UndeadPlay
from rules.games.undead.world import candle, clocks, domains, factions
from rules.games.undead.world.factions import UNDER_WAY

RATING = "rating"
SUBJECT = "state/conquest"
_MARKS_SHOWN = 15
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
    atmosphere: str


class Breach(Model):
    """A defense that the table could pick to fall."""

    key: str
    faction: str
    name: str | None  # None for a secret one


class Board(Event, kind="undead.Board", record="none"):
    subject: str | None = SUBJECT
    pinned: bool = True
    phase: Phase
    step: int
    fronts: list[FrontLine]
    candle: int
    length: int | None
    face: str  # the Candle, drawn
    reading: str
    candles: list[tuple[int, int]]  # each one's spent ticks, and its size
    theme: CandleTheme
    least_rot: int
    last: bool
    dark_plan: str
    raid: Raid | None
    assault: Domain | None
    rift: str | None
    rift_open: bool
    hardened: bool
    discoveries: int
    seeking: str
    breaches: list[Breach]
    marks: list[str]
    more_marks: int
    powers: list[str]
    threat_owed: list[Domain]
    boons: int
    moves: dict[str, int]  # left, by name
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
        stranded = sheet.fate == "ritual" and "Reflect" not in sheet.moves_used
        return {"Reflect": ["reflect"]} if sheet.fate == "destroyed" or stranded else {}
    usual = [*_USUAL_MOVES]
    usual += (
        ["vault"] if "Ancient Vault" in conquest.abilities and not conquest.vault_opened else []
    )
    usual += ["beast"] if conquest.beast == "slain" else []
    every = {name: ABILITIES[name].moves for name in sheet.known if ABILITIES[name].moves}
    every |= {"Move": usual} | ({"Bonus move": usual} if conquest.bonus_move else {})
    return {slot: moves for slot, moves in every.items() if slot not in sheet.moves_used}


def breaches(play: UndeadPlay) -> list[Breach]:
    conquest = play.state.conquest
    return [
        Breach(key=key, faction=conquest.front(domain).faction, name=None if d.secret else d.name)
        for key, (domain, d) in factions.breaches(play).items()
    ]


def board(play: UndeadPlay, *, quiet: bool = True) -> Board:
    conquest, party = play.state.conquest, characters.on_stage(play)
    fronts = [
        FrontLine(
            **front.model_dump(exclude={"defenses", "mutated", "breached", "atmosphere"}),
            atmosphere=domains.atmosphere(play, domain),
            domain=domain,
            defenses=[(d.name, d.confronted) for d in front.defenses if not d.secret],
            secrets=sum(each.secret for each in front.defenses),
        )
        for domain, front in conquest.fronts.items()
    ]
    in_play = marks.on_board(play)
    return Board(
        **conquest.model_dump(
            include={"phase", "step", "candle", "dark_plan", "raid", "assault", "rift", "boons"}
        ),
        channel_id=conquest.channel_id or None,
        quiet=quiet,
        fronts=fronts,
        length=play.state.candle_length,
        face=candle.face(play.state) if play.state.candles else "",
        reading=candle.reading(play.state) if play.state.candles else "",
        candles=candle.layers(play.state),
        theme=play.state.house_rules.theme,
        rift_open="Chaos Rift" in conquest.abilities and not conquest.rift,
        hardened=conquest.hardened,
        discoveries=len(conquest.discoveries),
        seeking=conquest.seeking,
        breaches=breaches(play),
        marks=in_play[:_MARKS_SHOWN],
        more_marks=len(in_play[_MARKS_SHOWN:]),
        least_rot=conquest.least_rot,
        last=conquest.burnt_out,
        powers=powers(play),
        threat_owed=next(iter(conquest.threats_owed), []),
        moves={e.name: len(slots(play, e)) for e in party if conquest.phase == "conquest"},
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
            if conquest.phase == "raid":
                marks.lapse(each.sheet, "raid")
        marks.lapse(conquest, "phase")
        play.state.assists = {}
    conquest.phase, conquest.step = phase, conquest.step + 1
    return post(play)


def check_fresh(play: UndeadPlay, step: str) -> None:
    if step != str(play.state.conquest.step):
        raise Refusal("The conquest has moved on since that card. Use the newest board.")


def status(play: UndeadPlay, key: str) -> list[Event]:
    if play.state.conquest.phase != "unset":
        return [board(play)]
    return [TakenBack(subject=SUBJECT)] if key == "conquest" else []


def showing(play: UndeadPlay, _character_id: str) -> list[str]:
    return [SUBJECT] if play.state.conquest.phase != "unset" else []


def situation(play: UndeadPlay) -> list[str]:
    conquest = play.state.conquest
    if conquest.phase not in UNDER_WAY:
        return []
    threats = [
        f"{domain.title()} is threatened: {front.threat.name}."
        for domain, front in conquest.fronts.items()
        if front.threat
    ]
    if not play.state.candles:
        return threats
    return [f"The {candle.look(play.state).name} is at {candle.reading(play.state)}.", *threats]
