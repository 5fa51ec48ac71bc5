"""What a survivor may do now. Every command, sheet and board asks here, and nowhere else."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum

from rules.campaigns import characters, whereabouts
from rules.core.refusal import Barred, Refusal
from rules.games.armies.model import order, scenes
from rules.games.armies.model.state import ArmiesPlay, Survivor


class Move(StrEnum):
    """Buttons carry these values."""

    CHECK = "check"  # a stress too
    ANSWER = "answer"  # on a card that the party shares
    CHANGE = "change"  # a roll, by a passion or the obsession
    ATTACK = "attack"
    AID = "aid"
    PASS = "pass"
    INITIATIVE = "order"
    DODGE = "dodge"
    COVER = "cover"
    ESCAPE = "escape"
    THIN = "thin"  # attack the horde
    RUN = "run"
    DOOR = "door"  # run for the hideout's
    RETURN = "return"  # to the horde's reach
    SCAVENGE = "scavenge"
    SEARCH = "search"
    WORK = "work"
    GO_IN = "in"
    GO_OUT = "out"
    FEEL = "feel"
    IMPROVE = "improve"


# Each gives what stands in the way: a `Barred` if a GM may allow it all the same.
Need = Callable[[ArmiesPlay, Survivor], Iterator[Refusal]]

_EFFORTLESS = (Move.ESCAPE, Move.FEEL, Move.IMPROVE)


def may(play: ArmiesPlay, survivor: Survivor, move: Move) -> bool:
    return not any(_obstacles(play, survivor, move))


def obstacle(play: ArmiesPlay, survivor: Survivor, move: Move) -> Refusal | None:
    """Why they may not, for a view, which no GM can overrule."""
    return next((Refusal(str(each)) for each in _obstacles(play, survivor, move)), None)


def is_fit(survivor: Survivor, move: Move) -> bool:
    """As far as their own sheet decides it."""
    return not any(_unfit(survivor, move))


def offered(play: ArmiesPlay, among: Iterable[Move]) -> list[Move]:
    """For a card that everyone shares: those that somebody here may make."""
    party = whereabouts.reached(play)
    return [move for move in among if any(may(play, each, move) for each in party)]


def require(play: ArmiesPlay, survivor: Survivor, move: Move) -> None:
    found = list(_obstacles(play, survivor, move))
    if final := next((each for each in found if not isinstance(each, Barred)), None):
        raise final
    for each in found:
        play.bar(str(each))


def make(play: ArmiesPlay, survivor: Survivor, move: Move) -> None:
    """Require it, bring them here for it, and use up the turn, ten minutes or day that it takes."""
    require(play, survivor, move)
    if move in _NEEDS and scenes.scene_of(play, survivor.id) != play.channel_id:
        whereabouts.move(play, [survivor])
    state, needs = play.state, _NEEDS.get(move, ())
    spent = []
    if _their_turn in needs and (fight := state.fights.get(play.channel_id)):
        spent.append(fight.acted)
    if _ten_minutes in needs and (horde := state.hordes.get(play.channel_id)):
        spent.append(horde.acted)
    if _a_day in needs:
        spent.append(state.hideouts[play.channel_id].worked)
    for done in spent:
        if survivor.id not in done:
            done.append(survivor.id)


def pressing(play: ArmiesPlay, among: Iterable[Move], up_id: str = "") -> Survivor:
    """Whom a shared button is for: whoever it names, or else the caller's own who can use it."""
    mine, current = characters.playable(play), characters.current(play)
    if named := next((each for each in mine if each.id == up_id), None):
        return characters.claim(play, named)
    if current is None:
        raise Refusal("You have no survivor. Use /character create, or as a GM /character switch.")
    own = [current, *(e for e in whereabouts.here(play) if characters.is_theirs(play, e))]
    able = (each for move in among for each in own if may(play, each, move))
    return characters.claim(play, next(able, current))


def patients(play: ArmiesPlay, healer: Survivor) -> list[Survivor]:
    return [e for e in whereabouts.here(play) if not any(_untreatable(play, healer, e))]


def patients_of_anyone(play: ArmiesPlay, party: Iterable[Survivor]) -> list[Survivor]:
    """Healers on one side of the horde have the same patients, so one of each is asked."""
    found: dict[tuple[bool, bool], list[Survivor]] = {}
    for each in party:
        if (side := _side_of_the_horde(play, each)) not in found and may(play, each, Move.AID):
            found[side] = patients(play, each)
    return [patient for reached in found.values() for patient in reached]


def require_patient(play: ArmiesPlay, healer: Survivor, patient: Survivor) -> None:
    if scenes.living(patient) is not healer and patient not in whereabouts.here(play):
        play.bar(f"{patient.name} isn't in this scene. Go to them, or tend someone here.")
    for each in _untreatable(play, healer, patient):
        if not isinstance(each, Barred):
            raise each
        play.bar(str(each))


def _untreatable(play: ArmiesPlay, healer: Survivor, patient: Survivor) -> Iterator[Refusal]:
    if patient.sheet.condition == "unhurt":
        yield Refusal(f"{patient.name} is unhurt. Name someone who is wounded.")
    if patient.sheet.tended:
        yield Barred(f"First aid has done all it can for {patient.name}. Only rest will help now.")
    if _side_of_the_horde(play, healer) != _side_of_the_horde(play, patient):
        yield Barred(f"The horde keeps {healer.name} from {patient.name}. Join them first.")


def _side_of_the_horde(play: ArmiesPlay, survivor: Survivor) -> tuple[bool, bool]:
    horde = play.state.hordes.get(play.channel_id)
    return bool(horde and survivor.id in horde.clear), scenes.is_caught(play, survivor)


def _obstacles(play: ArmiesPlay, survivor: Survivor, move: Move) -> Iterator[Refusal]:
    yield from _unfit(survivor, move)
    for need in (_in_this_scene, *_NEEDS[move]) if move in _NEEDS else ():
        yield from need(play, survivor)


def _unfit(survivor: Survivor, move: Move) -> Iterator[Refusal]:
    name, sheet = survivor.name, survivor.sheet
    if not sheet.alive:
        yield Refusal(
            f"{name} is {sheet.condition}. Play on with /character create, or a GM mends a "
            "mistake with /armies heal."
        )
    elif move in _EFFORTLESS:
        return
    elif survivor.retired or survivor.away:
        yield Barred(f"{name} is off stage. Bring them back with /character first.")
    elif not sheet.awake:
        yield Barred(
            f"{name} is out cold until first aid or rest brings them round. Meanwhile, "
            "/character create gives you someone else to play."
        )


def _in_this_scene(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    elsewhere = {*play.state.fights, *play.state.hordes} - {play.channel_id}
    if elsewhere and scenes.occupied(play).get(survivor.id) in elsewhere:
        yield Refusal(
            f"A fight or a horde holds {survivor.name} in another scene. Act there, or a GM brings "
            "them here with /gm scene."
        )


def _a_fight(play: ArmiesPlay, _survivor: Survivor) -> Iterator[Refusal]:
    if play.channel_id not in play.state.fights:
        yield Refusal("There is no fight here. A GM starts one by naming a foe in /armies fight.")


def _their_turn(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    """One who comes from another scene has no place in the order yet, and acts as they arrive."""
    if (fight := play.state.fights.get(play.channel_id)) is None:
        return
    up = order.survivor_up(play, fight)
    if survivor.id in fight.acted:
        yield Barred(f"{survivor.name} has acted this round. Wait for GM: Next round.")
    elif up is not survivor and survivor in whereabouts.here(play):
        who = f"{up.name} is" if up else "The foes are"
        yield Barred(f"{who} next, not {survivor.name}. Wait for your turn, or for GM: Skip.")


def _an_open_place(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    fight = play.state.fights.get(play.channel_id)
    if fight and (survivor.id in fight.gambles or survivor.id in fight.acted):
        yield Refusal(f"{survivor.name}'s place is settled for this round. Wait for the next.")


def _ten_minutes(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    horde = play.state.hordes.get(play.channel_id)
    if horde and survivor.id in horde.acted:
        yield Barred(f"{survivor.name} has used these ten minutes. Wait for the horde's next step.")


def _near_the_horde(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    if (horde := play.state.hordes.get(play.channel_id)) is None:
        yield Refusal("There is no horde here. A GM rolls for one with /armies noise.")
    elif survivor.id in horde.clear:
        yield Barred(f"{survivor.name} is clear of the horde. Press Go back on its board first.")


def _caught(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    if not scenes.is_caught(play, survivor):
        yield Refusal(f"No horde can reach {survivor.name}. Running is for those outside with one.")


def _clear(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    horde = play.state.hordes.get(play.channel_id)
    if not (horde and survivor.id in horde.clear):
        yield Refusal(f"{survivor.name} hasn't got away from a horde here. Nothing was done.")


def _peace(play: ArmiesPlay, _survivor: Survivor) -> Iterator[Refusal]:
    if danger := scenes.danger(play):
        yield Barred(f"There is no time for that with {danger} here. Deal with it first.")


def _no_better_place(play: ArmiesPlay, _survivor: Survivor) -> Iterator[Refusal]:
    old = play.state.hideouts.get(play.channel_id)
    if old and not old.fallen:
        yield Barred(f"{old.name} is the best place around here. Move on, with GM: Abandon.")
    if not scenes.has_room(play, play.state.hideouts):
        yield Refusal("The campaign has too many hideouts. A GM can abandon one.")


def _a_hideout(play: ArmiesPlay, _survivor: Survivor) -> Iterator[Refusal]:
    if play.channel_id not in play.state.hideouts:
        yield Refusal("There is no hideout here. Look for one with /armies search.")


def _walls(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    yield from _a_hideout(play, survivor)
    if (hideout := play.state.hideouts.get(play.channel_id)) and hideout.fallen:
        yield Refusal(f"{hideout.name} has fallen. Find another with /armies search.")


def _a_day(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    hideout = play.state.hideouts.get(play.channel_id)
    if hideout and survivor.id in hideout.worked:
        yield Barred(f"{survivor.name} has worked today. Wait for GM: Next day.")


def _inside(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    hideout = play.state.hideouts.get(play.channel_id)
    if hideout and survivor.id in hideout.outside:
        yield Refusal(f"{survivor.name} is outside already. Go in first.")


def _a_way_in(play: ArmiesPlay, survivor: Survivor) -> Iterator[Refusal]:
    hideout = play.state.hideouts.get(play.channel_id)
    if hideout and survivor.id not in hideout.outside:
        yield Refusal(f"{survivor.name} is inside already.")
    if play.channel_id in play.state.hordes:
        yield Barred(f"The horde is between {survivor.name} and the door. Run for it on its board.")


# These belong to a scene. The other moves can be made from anywhere.
_NEEDS: dict[Move, tuple[Need, ...]] = {
    Move.ATTACK: (_their_turn,),
    Move.AID: (_their_turn, _ten_minutes),
    Move.PASS: (_a_fight, _their_turn),
    Move.INITIATIVE: (_a_fight, _an_open_place),
    Move.COVER: (_walls, _inside),
    Move.THIN: (_near_the_horde, _their_turn, _ten_minutes),
    Move.RUN: (_caught, _their_turn, _ten_minutes),
    Move.DOOR: (_caught, _walls, _their_turn, _ten_minutes),
    Move.RETURN: (_clear,),
    Move.SCAVENGE: (_peace,),
    Move.SEARCH: (_peace, _no_better_place),
    Move.WORK: (_walls, _peace, _a_day),
    Move.GO_IN: (_a_hideout, _a_way_in),
    Move.GO_OUT: (_a_hideout, _inside),
}
