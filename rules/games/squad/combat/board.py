"""Whose turn it is, what the table sees of a fight, and what the GMs see."""

from rules.campaigns import characters
from rules.core.events import Event, SecretReply, TakenBack
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.squad.harm.wounds import Patient, Vitals, patients, vitals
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
    up: bool


class Board(Event, kind="squad.Board", record="none"):
    pinned: bool = True
    battle_id: str
    round: int
    turn: int
    in_water: bool
    order: list[SurvivorLine | ZombieLine]
    survival: int | None  # the die of the survivor whose turn it is
    headshots: bool
    patients: list[Patient]  # whom that survivor could treat
    pings: list[int]


class Screened(SecretReply, kind="squad.Screened", record="none"):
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


def present(play: SquadPlay, battle: Battle) -> list[Survivor]:
    """The living, awake or not."""
    return [each for each in characters.on_stage(play) if each.id in battle.fighters]


def order(battle: Battle) -> list[Fighter | Zombie]:
    # The sort is stable, so survivors win ties.
    everyone: list[Fighter | Zombie] = [*battle.fighters.values(), *battle.zombies.values()]
    return sorted(
        everyone,
        key=lambda each: -(each.class_number if isinstance(each, Zombie) else each.initiative),
    )


def up(play: SquadPlay, battle: Battle) -> list[Fighter | Zombie]:
    """The survivor whose turn it is, or every zombie before the next. Empty at a round's end."""
    awake = {each.id for each in present(play, battle) if each.sheet.condition == "up"}
    zombies: list[Fighter | Zombie] = []
    for each in (each for each in order(battle) if not each.acted):
        if isinstance(each, Zombie):
            zombies.append(each)
        elif each.id in awake and not each.surprised:
            return zombies or [each]
    return zombies


def survivor_up(play: SquadPlay, battle: Battle) -> Survivor | None:
    fighters = (each for each in up(play, battle) if isinstance(each, Fighter))
    return next((characters.by_id(play, each.id) for each in fighters), None)


def subject(battle: Battle) -> str:
    return f"state/battles/{battle.channel_id}"


def view(play: SquadPlay, battle: Battle, *, repost: bool = False) -> Board:
    now, survivor = {each.id for each in up(play, battle)}, survivor_up(play, battle)
    by_post = play.campaign.settings.by_post
    return Board(
        subject=subject(battle),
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
            for each in order(battle)
        ],
        survival=survivor.sheet.survival if survivor else None,
        headshots=play.state.house_rules.headshots == "on",
        patients=patients(present(play, battle), [survivor] if survivor else []),
        pings=_players_of(play, survivor) if by_post else [],
    )


def status(play: SquadPlay, channel_id: str) -> list[Event]:
    battle = play.state.battles.get(int(channel_id))
    return [view(play, battle) if battle else TakenBack(subject=f"state/battles/{channel_id}")]


def status_around(play: SquadPlay, survivor_id: str) -> list[Event]:
    """The board shows sheets, which shared commands change."""
    battle = play.state.battle_with(survivor_id)
    return [view(play, battle)] if battle else []


def screened(play: SquadPlay, battle: Battle) -> Screened:
    return Screened(zombies=list(battle.zombies.values()), killed_by=play.state.killed_by)


def wear(zombie: Zombie) -> str | None:
    if zombie.hp == zombie.max_hp:
        return None
    return "damaged" if zombie.hp * 2 > zombie.max_hp else "falling apart"


def awaited_here(play: SquadPlay) -> list[Survivor] | None:
    battle = play.state.battles.get(play.channel_id)
    return list(filter(None, [survivor_up(play, battle)])) if battle else None


def _players_of(play: SquadPlay, survivor: Survivor | None) -> list[int]:
    return characters.players_of([survivor]) if survivor else play.campaign.gms


def _survivor_line(play: SquadPlay, fighter: Fighter, *, up: bool) -> SurvivorLine:
    survivor = characters.by_id(play, fighter.id)
    marks = {
        "surprised": fighter.surprised,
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
        up=up,
    )
