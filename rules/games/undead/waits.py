"""All that waits for someone in a campaign of Undead Awakening."""

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.play import Wait
from rules.games.undead.heroes import allowed
from rules.games.undead.model.reports import Narrated
from rules.games.undead.model.state import Assist, Awakened, GroupRoll, UndeadPlay
from rules.games.undead.rolls import consequences, resisting
from rules.games.undead.world import board

CONSEQUENCES = "consequences"  # the subject of a card that only /play draws, by character


def waits(play: UndeadPlay) -> list[Wait]:
    """A lesser consequence comes last, since it stops nothing."""
    state, where = play.state, whereabouts.scenes(play)
    facing = {
        grave: [
            Wait(what, f"{CONSEQUENCES}/{each.id}", where[each.id], [each])
            for each in _facing(play)
            if _is_grave(each) == grave
        ]
        for grave, what in [(True, "a grave blow"), (False, "a consequence")]
    }
    return [
        *facing[True],
        *(_assist(play, each) for each in state.assists.values()),
        *(wait for each in state.group_rolls.values() for wait in _group(play, each)),
        *_conquest(play),
        *facing[False],
    ]


def consequence(play: UndeadPlay, character_id: str) -> list[Event]:
    """The ways to answer it, as things stand now."""
    return [
        Narrated(
            subject=f"{CONSEQUENCES}/{who.id}",
            quiet=True,
            title=f"{who.name} faces a consequence",
            waiting=[f"{who.name} is about to be {who.sheet.blow}."]
            if who.sheet.blow
            else consequences.waiting([who]),
            offers=consequences.open_to(who),
            why=["resist", "harm"],
        )
        for who in _facing(play)
        if who.id == character_id
    ]


def _is_grave(who: Awakened) -> bool:
    return bool(who.sheet.imperilled or who.sheet.blow)


def _facing(play: UndeadPlay) -> list[Awakened]:
    return [
        each
        for each in characters.on_stage(play)
        if _is_grave(each) or (each.sheet.stumble and not resisting.awaits_the_team(play, each))
        if consequences.open_to(each)
    ]


def _assist(play: UndeadPlay, assist: Assist) -> Wait:
    who = characters.by_id(play, assist.asker_id if assist.declined else assist.helper_id)
    what = "rolling alone" if assist.declined else "an assist"
    return Wait(what, f"state/assists/{assist.id}", _scene(play, assist.channel_id), [who])


def _group(play: UndeadPlay, group: GroupRoll) -> list[Wait]:
    """Once all have rolled, a team's waits for its leader to settle it."""
    scene, party = _scene(play, group.channel_id), characters.on_stage(play)
    asked = whereabouts.here(play.at(scene)) if group.leader_id else party
    done = {*group.throws, *group.excused}
    late = [each for each in asked if each.id not in done and allowed.may(each, "team")]
    late = late or [each for each in party if each.id == group.leader_id]
    wait = Wait(f"the {group.action.title()} roll", f"state/group_rolls/{group.id}", scene, late)
    return [wait] if late or group.leader_id else []


def _conquest(play: UndeadPlay) -> list[Wait]:
    """A raid itself goes at the pace of its story."""
    conquest, party = play.state.conquest, characters.on_stage(play)
    movers = [each for each in party if board.slots(play, each)]
    unrolled = not all(front.rolled for front in conquest.fronts.values())
    late: list[Awakened] = []
    match conquest.phase:
        case "planning" if conquest.burnt_out and not (conquest.dark_plan or conquest.assault):
            what, late = "the dark plan", party
        case "planning":
            what = "the next raid"
        case "aftermath" if board.powers(play)[1:]:
            what, late = "the raid's power", party
        case "aftermath":
            what = "the aftermath"
        case "conquest" if conquest.threats_owed:
            what = "a threat to place"
        case "conquest":
            what = "the conquest phase"
            late = movers or (party if unrolled or board.breaches(play) else [])
        case _:
            what, late = "rising", [e for e in party if e.sheet.zombie and not e.sheet.zombie.best]
            if not (conquest.raiding and late):
                return []
    return [Wait(what, board.SUBJECT, _scene(play, conquest.channel_id), late)]


def _scene(play: UndeadPlay, channel_id: int) -> int:
    return channel_id or play.campaign.channel_id
