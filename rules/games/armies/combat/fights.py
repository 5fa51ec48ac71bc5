"""A fight's foes, its rounds and its order. Everyone in its scene is in it."""

from rules.campaigns import characters, reminders, whereabouts
from rules.core.events import Event
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.armies.combat import wounds
from rules.games.armies.model import scenes
from rules.games.armies.model.percentile import against
from rules.games.armies.model.sheet import Condition
from rules.games.armies.model.state import MAX_FOES, MAX_SIZE, ArmiesPlay, Fight, Foe, Npc, Survivor


class Place(Model):
    """A line of the board."""

    name: str
    foe_id: str | None
    initiative: int | None  # a foe's would give away its Speed
    passed: bool
    condition: Condition
    acted: bool


class Board(Event, kind="armies.Board", record="none"):
    pinned: bool = True
    fight_id: str
    round: int
    order: list[Place]
    pings: list[int]
    over: bool = False


class Struck(Event, kind="armies.Struck"):
    name: str
    attacker: str
    parts: dict[str, int]  # of the damage, by cause. Empty for a killing blow, which is its Body
    condition: Condition
    down: bool


class FightEnded(Event, kind="armies.FightEnded"):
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
    reminders.restart(play, fight.channel_id)
    return [board(play, fight, quiet=False)]


def start(play: ArmiesPlay, npc: Npc, count: int) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    if count + (len(fight.foes) if fight else 0) > MAX_FOES:
        raise Refusal(f"A fight holds {MAX_FOES} foes. Bring fewer, or use /armies horde.")
    if not scenes.has_room(play, play.state.fights):
        raise Refusal("Too many fights are under way. End one first.")
    if not whereabouts.reached(play):
        raise whereabouts.nobody("fight")
    return bring(play, npc, count)


def gamble(play: ArmiesPlay, fight: Fight, survivor: Survivor) -> list[Event]:
    """Roll Speed in place of taking the Initiative skill as it is."""
    if survivor.id in fight.gambles or survivor.id in fight.acted:
        raise Refusal(f"{survivor.name}'s place is settled for this round. Wait for the next.")
    fight.gambles[survivor.id] = against(play.dice, survivor.sheet.speed)
    return [board(play, fight)]


def spend_action(play: ArmiesPlay, survivor: Survivor) -> None:
    if fight := play.state.fights.get(play.channel_id):
        if survivor.id not in fight.acted:
            fight.acted.append(survivor.id)
            return
        play.bar(f"{survivor.name} has acted this round. Wait for GM: Next round.")


def next_round(play: ArmiesPlay, fight: Fight) -> list[Event]:
    fight.round, fight.gambles, fight.acted = fight.round + 1, {}, []
    reminders.restart(play, fight.channel_id)
    return [board(play, fight, quiet=False)]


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
    reminders.drop(play, fight.channel_id)
    return [FightEnded(channel_id=fight.channel_id), last]


def end_scene(play: ArmiesPlay) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    return end(play, fight) if fight else []


def board(play: ArmiesPlay, fight: Fight, *, quiet: bool = True) -> Board:
    play = play.at(fight.channel_id)
    places = [_place(fight, each) for each in whereabouts.here(play)]
    places += [
        Place(
            name=foe.label,
            foe_id=foe.id,
            initiative=foe.speed // 2,
            passed=True,
            condition=_condition(foe),
            acted=foe.id in fight.acted,
        )
        for foe in fight.foes.values()
    ]
    places.sort(key=lambda place: (not place.passed, -(place.initiative or 0)))
    by_post = play.campaign.settings.by_post
    return Board(
        subject=f"state/fights/{fight.channel_id}",
        channel_id=fight.channel_id,
        quiet=quiet,
        fight_id=fight.id,
        round=fight.round,
        order=[e.model_copy(update={"initiative": None}) if e.foe_id else e for e in places],
        pings=characters.players_of(scenes.awake(play)) if by_post else [],
    )


def _place(fight: Fight, survivor: Survivor) -> Place:
    gambled, skill = fight.gambles.get(survivor.id), survivor.sheet.skill("Initiative")
    return Place(
        name=survivor.name,
        foe_id=None,
        initiative=gambled.face if gambled else skill.rating if skill else 0,
        passed=gambled.passed if gambled else True,
        condition=survivor.sheet.condition,
        acted=survivor.id in fight.acted,
    )


def _condition(foe: Foe) -> Condition:
    condition = wounds.condition(foe.body, foe.damage)
    return "barely standing" if foe.zombie and condition == "out cold" else condition
