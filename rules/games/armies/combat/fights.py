"""A fight's start and end, its foes, and the passing of its turns."""

from rules.campaigns import characters, whereabouts
from rules.core.events import Event, Overview
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.armies.combat import wounds
from rules.games.armies.heroes import moves, skills
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model import order, scenes
from rules.games.armies.model.percentile import Check
from rules.games.armies.model.sheet import Condition
from rules.games.armies.model.state import (
    MAX_FOES,
    MAX_SIZE,
    ArmiesPlay,
    Blow,
    Fight,
    Foe,
    Npc,
    Survivor,
)


class Place(Model):
    """A line of the board."""

    name: str
    foe_id: str | None
    initiative: int | None  # a foe's would give away its Speed
    passed: bool
    condition: Condition
    acted: bool
    up: bool


class Board(Event, kind="armies.Board", record="none"):
    pinned: bool = True
    fight_id: str
    round: int
    order: list[Place]
    pings: list[int]
    up_id: str  # the first of those whose turn it is. Empty at a round's end
    gambles: bool  # whether anyone may still roll initiative
    patients: dict[str, str]  # whom the survivor who is up could tend: names by id
    prey: dict[str, str]  # whom the foes who are up could strike
    over: bool = False


class Screened(Overview, kind="armies.Screened", record="none"):
    scene: int
    foes: list[Foe]
    blows: list[tuple[str, Blow]]  # that have yet to land, each with its victim's name


class Gambled(Event, kind="armies.Gambled"):
    name: str
    check: Check
    modifiers: dict[str, int]


class Passed(Event, kind="armies.Passed"):
    names: list[str]


class Struck(Event, kind="armies.Struck"):
    name: str
    attacker: str
    parts: dict[str, int]  # of the damage, by cause. Empty for a killing blow, which is its Body
    condition: Condition
    down: bool


class FightEnded(Event, kind="armies.FightEnded", record="story"):
    pass


def here(play: ArmiesPlay) -> Fight:
    if play.channel_id not in play.state.fights:
        raise Refusal("There is no fight here. A GM starts one by naming a foe in /armies fight.")
    return play.state.fights[play.channel_id]


def on_board(play: ArmiesPlay, fight_id: str, round_: int) -> Fight:
    fight = scenes.by_id(play.state.fights, fight_id, "That fight is over. Nothing was done.")
    if fight.round != round_:
        raise Refusal("That round has passed. Use the newest board, or /armies fight.")
    return fight


def bring(play: ArmiesPlay, npc: Npc, count: int) -> list[Event]:
    """As many as fit. It never refuses, since a timer may be the cause."""
    if not scenes.has_room(play, play.state.fights):
        return []
    if play.channel_id not in play.state.fights or play.named:
        whereabouts.gather(play)
    blank = Fight(id=play.new_id(), channel_id=play.channel_id)
    fight = play.state.fights.setdefault(play.channel_id, blank)
    for _ in range(min(count, MAX_FOES - len(fight.foes))):
        numbered = count > 1 or any(each.name == npc.name for each in fight.foes.values())
        fight.numbered += numbered
        foe = Foe(**npc.model_dump(), id=play.new_id(), number=fight.numbered * numbered)
        fight.foes[foe.id] = foe
    return move_on(play)


def start(play: ArmiesPlay, npc: Npc, count: int) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    if count + (len(fight.foes) if fight else 0) > MAX_FOES:
        raise Refusal(f"A fight holds {MAX_FOES} foes. Bring fewer, or use /armies horde.")
    if not scenes.has_room(play, play.state.fights):
        raise Refusal("Too many fights are under way. End one first.")
    if not whereabouts.reached(play):
        raise whereabouts.nobody("fight")
    return bring(play, npc, count)


def gamble(play: ArmiesPlay, survivor: Survivor, attempt: skills.Attempt) -> list[Event]:
    """Roll Speed in place of taking the Initiative skill as it is."""
    moves.make(play, survivor, Move.INITIATIVE)
    fight, speed = here(play), survivor.sheet.speed
    check = fight.gambles[survivor.id] = skills.shifted(attempt, speed, speed).thrown(play.dice)
    return [Gambled(name=survivor.name, check=check, modifiers=attempt.modifiers), *move_on(play)]


def pass_turn(play: ArmiesPlay, survivor: Survivor) -> list[Event]:
    moves.make(play, survivor, Move.PASS)
    return [Passed(names=[survivor.name]), *move_on(play)]


def check_turn(play: ArmiesPlay, fight: Fight, up_id: str) -> None:
    """For a GM's button, whose second tap would otherwise take the next turn too."""
    if up_id and up_id not in order.up(play, fight):
        raise Refusal("That turn has been taken, so I did nothing. See /armies fight.")


def skip(play: ArmiesPlay, fight: Fight) -> list[Event]:
    """A GM moves on from a survivor, or from the foes who are next."""
    survivor, foes = order.survivor_up(play, fight), order.foes_up(play, fight)
    skipped = {survivor.id: survivor.name} if survivor else {each.id: each.label for each in foes}
    if not skipped:
        raise Refusal("Everyone has acted. Press GM: Next round.")
    fight.acted = [*fight.acted, *skipped]
    return [Passed(names=list(skipped.values())), *move_on(play)]


def move_on(play: ArmiesPlay) -> list[Event]:
    """If this scene has a fight, its board follows each turn down the channel."""
    if (fight := play.state.fights.get(play.channel_id)) is None:
        return []
    return [board(play, fight, quiet=False)]


def next_round(play: ArmiesPlay, fight: Fight) -> list[Event]:
    fight.round, fight.gambles, fight.acted = fight.round + 1, {}, []
    return move_on(play.at(fight.channel_id))


def wound(
    play: ArmiesPlay, fight: Fight, foe: Foe, attacker: str, parts: dict[str, int]
) -> list[Event]:
    """The dead feel no shock, so only the living drop before their last point."""
    foe.damage = min(foe.damage + (sum(parts.values()) or foe.body), MAX_SIZE)
    condition = _condition(foe)
    down = condition in ("dead", "out cold")
    events: list[Event] = [
        Struck(name=foe.label, attacker=attacker, parts=parts, condition=condition, down=down)
    ]
    if down:
        del fight.foes[foe.id]
        fight.acted = [each for each in fight.acted if each != foe.id]
    return events if fight.foes else [*events, *end(play, fight)]


def end(play: ArmiesPlay, fight: Fight) -> list[Event]:
    last = board(play, fight).model_copy(update={"over": True})
    del play.state.fights[fight.channel_id]
    return [FightEnded(channel_id=fight.channel_id), last]


def end_scene(play: ArmiesPlay) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    return end(play, fight) if fight else []


def board(play: ArmiesPlay, fight: Fight, *, quiet: bool = True) -> Board:
    play = play.at(fight.channel_id)
    up, survivor = order.up(play, fight), order.survivor_up(play, fight)
    tending = survivor and moves.may(play, survivor, Move.AID) and moves.patients(play, survivor)
    awaited = characters.players_of([survivor]) if survivor else play.campaign.gms
    return Board(
        subject=f"state/fights/{fight.channel_id}",
        channel_id=fight.channel_id,
        quiet=quiet,
        fight_id=fight.id,
        round=fight.round,
        order=[_place(fight, each, up=each.id in up) for each in order.fighters(play, fight)],
        pings=awaited if play.campaign.settings.by_post else [],
        up_id=up[0] if up else "",
        gambles=bool(moves.offered(play, [Move.INITIATIVE])),
        patients={each.id: each.name for each in tending or []},
        prey={each.id: each.name for each in whereabouts.here(play) if up and not survivor},
    )


def screened(play: ArmiesPlay, fight: Fight) -> Screened:
    blows = (each for each in play.state.blows.values() if each.channel_id == fight.channel_id)
    return Screened(
        scene=fight.channel_id,
        foes=list(fight.foes.values()),
        blows=[(characters.by_id(play, each.survivor_id).name, each) for each in blows],
    )


def _place(fight: Fight, fighter: Survivor | Foe, *, up: bool) -> Place:
    passed, number = order.initiative(fight, fighter)
    foe = fighter if isinstance(fighter, Foe) else None
    return Place(
        name=foe.label if foe else fighter.name,
        foe_id=foe.id if foe else None,
        initiative=None if foe else number,
        passed=passed,
        condition=_condition(fighter) if isinstance(fighter, Foe) else fighter.sheet.condition,
        acted=fighter.id in fight.acted,
        up=up,
    )


def _condition(foe: Foe) -> Condition:
    condition = wounds.condition(foe.body, foe.damage)
    return "barely standing" if foe.zombie and condition == "out cold" else condition
