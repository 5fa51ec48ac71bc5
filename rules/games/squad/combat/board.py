"""Whose turn it is, what the table sees of a fight, and what the GMs see."""

from rules.campaigns import characters
from rules.core.events import Event, Overview, TakenBack
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.squad.harm.wounds import Treatment, Vitals, treatments, vitals
from rules.games.squad.heroes import moves
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model import order
from rules.games.squad.model.state import Battle, Fighter, SquadPlay, Survivor, Zombie


class SurvivorLine(Model):
    vitals: Vitals
    initiative: int
    marks: list[str]
    up: bool


class ZombieLine(Model):
    """A zombie on the board, with only what anyone can see."""

    id: str
    name: str
    number: int
    wear: str | None
    prey: str | None
    distance: int
    up: bool


class Shots(Model):
    """A survivor's die, and the zombies that it can hit."""

    die: int
    zombie_ids: list[str]


class Board(Event, kind="squad.Board", record="none"):
    pinned: bool = True
    battle_id: str
    round: int
    turn: int
    in_water: bool
    order: list[SurvivorLine | ZombieLine]
    openings: int
    # For the survivor whose turn it is.
    moves: list[Move]
    attacks: Shots | None
    headshots: Shots | None
    treatments: list[Treatment]
    prey: dict[str, str]  # whom the zombies could go for on theirs: names by id
    pings: list[int]


class Screened(Overview, kind="squad.Screened", record="none"):
    zombies: list[Zombie]
    killed_by: str | None


def here(play: SquadPlay) -> Battle:
    if play.channel_id not in play.state.battles:
        raise Refusal("There is no fight in this channel. A GM starts one with /squad fight.")
    return play.state.battles[play.channel_id]


def pressed(play: SquadPlay, battle_id: str, turn: int) -> Battle:
    battle = next((each for each in play.state.battles.values() if each.id == battle_id), None)
    if battle is None:
        raise Refusal("That fight is over. A GM starts another with /squad fight.")
    if turn != battle.turn:
        raise Refusal("That turn has been taken, so I did nothing. See /squad board.")
    return battle


def subject(channel_id: int) -> str:
    return f"state/battles/{channel_id}"


def view(play: SquadPlay, battle: Battle, *, repost: bool = False) -> Board:
    play = play.at(battle.channel_id)
    now, survivor = {each.id for each in order.up(play, battle)}, order.survivor_up(play, battle)
    by_post, headshots = play.campaign.settings.by_post, play.state.house_rules.headshots == "on"
    return Board(
        subject=subject(battle.channel_id),
        channel_id=battle.channel_id,
        quiet=not repost,
        battle_id=battle.id,
        round=battle.round,
        turn=battle.turn,
        in_water=battle.in_water,
        order=[
            _zombie_line(play, each, up=each.id in now)
            if isinstance(each, Zombie)
            else _survivor_line(play, each, up=each.id in now)
            for each in order.everyone(battle)
        ],
        openings=battle.openings,
        moves=moves.open_to(play, survivor) if survivor else [],
        attacks=_shots(battle, survivor, headshot=False) if survivor else None,
        headshots=_shots(battle, survivor, headshot=True) if survivor and headshots else None,
        treatments=treatments(play, [survivor] if survivor else []),
        prey={} if survivor else {each.id: each.name for each in order.present(play, battle)},
        pings=_players_of(play, survivor) if by_post else [],
    )


def status(play: SquadPlay, channel_id: str) -> list[Event]:
    battle = play.state.battles.get(int(channel_id))
    return [view(play, battle) if battle else TakenBack(subject=f"state/battles/{channel_id}")]


def around(play: SquadPlay, survivor_id: str) -> list[str]:
    """The board shows sheets, which shared commands change."""
    battle = play.state.battle_with(survivor_id)
    return [f"state/battles/{battle.channel_id}"] if battle else []


def screened(play: SquadPlay, battle: Battle) -> Screened:
    return Screened(zombies=list(battle.zombies.values()), killed_by=play.state.killed_by)


def wear(zombie: Zombie) -> str | None:
    if zombie.hp == zombie.max_hp:
        return None
    return "damaged" if zombie.hp * 2 > zombie.max_hp else "falling apart"


def _shots(battle: Battle, survivor: Survivor, *, headshot: bool) -> Shots:
    return Shots(
        die=moves.attack_die(battle, survivor, headshot=headshot),
        zombie_ids=[each.id for each in moves.targets(battle, survivor, headshot=headshot)],
    )


def _players_of(play: SquadPlay, survivor: Survivor | None) -> list[int]:
    return characters.players_of([survivor]) if survivor else play.campaign.gms


def _survivor_line(play: SquadPlay, fighter: Fighter, *, up: bool) -> SurvivorLine:
    survivor = characters.by_id(play, fighter.id)
    marks = {
        "surprised": fighter.surprised,
        "retching": fighter.retching,
        "bitten": survivor.sheet.bitten,
        "away": survivor.away or survivor.retired,
    }
    return SurvivorLine(
        vitals=vitals(survivor),
        initiative=fighter.initiative,
        marks=[mark for mark, applies in marks.items() if applies],
        up=up,
    )


def _zombie_line(play: SquadPlay, zombie: Zombie, *, up: bool) -> ZombieLine:
    prey = play.campaign.characters.get(zombie.prey_id or "")
    return ZombieLine(
        id=zombie.id,
        name=zombie.label,
        number=zombie.class_number,
        wear=wear(zombie),
        prey=prey.name if prey and prey.sheet.alive else None,
        distance=zombie.distance,
        up=up,
    )
