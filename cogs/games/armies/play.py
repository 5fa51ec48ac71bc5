"""What `/play` offers in Unknown Armies: only what could be done just now."""

from bot.ui.markdown import escape
from bot.ui.shortcuts import Moves, Shortcut
from cogs.shared.cards.desk import ASK_A_ROLL
from cogs.shared.cards.play import SOMEONE_ELSE
from rules.campaigns import characters, whereabouts
from rules.core.stock import TRACKS
from rules.games.armies.combat import infection, wounds
from rules.games.armies.heroes import moves, relationships
from rules.games.armies.heroes.moves import Move
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.model import scenes
from rules.games.armies.model.book import STATS
from rules.games.armies.model.sheet import Sheet
from rules.games.armies.model.state import MAX_FEATURES, ArmiesPlay, Survivor
from rules.games.armies.rolls import deeds, odds, rolls
from rules.games.armies.world import hideouts, hordes

_SKILLS_OFFERED = 19  # with the stats and two forms, as many as a menu holds
_EACH_OFFERED = 6  # of foes and of patients
_ADDED = ["shift", "feeling"]

Offers = list[tuple[object, Shortcut]]  # each with whether it applies


def setting(play: ArmiesPlay) -> list[str]:
    state, scene, parts = play.state, play.channel_id, []
    if hideout := state.hideouts.get(scene):
        parts += [f"🏚️ {escape(hideout.name)}{', fallen' * hideout.fallen}", f"Day {hideout.day}"]
    if horde := state.hordes.get(scene):
        parts.append(f"🧟 A {horde.size} horde")
    if fight := state.fights.get(scene):
        parts.append(f"⚔️ Round {fight.round}")
    return parts


def player_moves(play: ArmiesPlay, survivor: Survivor) -> Moves:
    sheet, state, awake = survivor.sheet, play.state, moves.may(play, survivor, Move.CHECK)
    hideout, others = state.hideouts.get(play.channel_id), characters.on_stage(play)[1:]
    buttons: Offers = [
        (sheet.unfinished, Shortcut("Finish your sheet", "character show", style="primary")),
        (not awake, SOMEONE_ELSE),
        (moves.may(play, survivor, Move.GO_IN), _act("Go in", "move", where="inside")),
        (moves.may(play, survivor, Move.GO_OUT), _act("Go out", "move", where="outside")),
        (sheet.xp, Shortcut("Spend XP…", "armies improve", asks=["what", "times"])),
    ]
    feeling = ["feeling", "points", "about"]
    more: Offers = [
        *_boards(play),
        (state.supplies, Shortcut("Check the supplies", "supplies check")),
        (True, Shortcut("Change weapon…", "character set", {"name": "weapon"}, ["value"])),
        (
            sheet.feelings or (others and sheet.pool > 0),
            Shortcut("A relationship…", "armies feel", asks=feeling, typed=["feeling"]),
        ),
        (
            hideout and hideout.handles and len(hideout.defenses) < MAX_FEATURES,
            _feature("defense"),
        ),
        (
            hideout and hideout.unnamed_weaknesses and len(hideout.weaknesses) < MAX_FEATURES,
            _feature("weakness"),
        ),
    ]
    doing = [*_fighting(play, survivor), *_tending(play, survivor), *_living(play, survivor)]
    return Moves(
        lines=[] if awake else ["Out cold, until first aid or rest."],
        buttons=_open(buttons),
        menus={
            "Take your turn…" if scenes.danger(play) else "Do something…": _open(doing),
            "Try something risky…": _checks(sheet) if awake else [],
        },
        more=_open(more),
    )


def gm_moves(play: ArmiesPlay) -> Moves:
    state, scene, party = play.state, play.channel_id, whereabouts.reached(play)
    fight, horde, danger = state.fights.get(scene), state.hordes.get(scene), scenes.danger(play)
    hideout, foes = state.hideouts.get(scene), "Add foes…" if fight else "Fight…"
    noise = ["sound", "area", "bleeding", "zombies", "modifier"]
    walls = ["rating", "handles"]
    hurt = ["character", "damage", "contact", "dodge"]
    buttons: Offers = [
        (True, Shortcut("Noise…", "armies noise", asks=noise)),
        (party, Shortcut("Bite or hurt…", "armies hurt", asks=hurt)),
        (party, Shortcut(foes, "armies fight", asks=["foe", "count"], needs=["foe"])),
        (True, ASK_A_ROLL),
        (not danger, Shortcut("Days pass…", "supplies travel", asks=["days"])),
        (danger and scenes.awake(play), _act("The party flees", "flee")),
    ]
    more: Offers = [
        *_boards(play),
        (fight, Shortcut("One foe attacks…", "armies strike", asks=["foe", "target"])),
        (horde, Shortcut("Count kills…", "armies kills", asks=["count", "explosives"])),
        (not horde, Shortcut("A horde…", "armies horde", asks=["rating"], needs=["rating"])),
        (party, Shortcut("An exposure…", "armies expose", asks=["character", "exposure"])),
        (infection.festering(play, party), _act("Infection checks", "fester")),
        (wounds.wounded_here(play), Shortcut("Heal…", "armies heal", asks=["points", "character"])),
        (
            True,
            Shortcut(
                "Set the hideout…",
                "armies hideout",
                asks=walls,
                needs=[] if hideout else ["rating"],
            ),
        ),
        (
            hideout and not hideout.fallen,
            Shortcut("An intruder…", "armies intrude", asks=["rating"]),
        ),
        (state.supplies, Shortcut("The supplies", "supplies show")),
        (not state.supplies, Shortcut("Track supplies…", "supplies start", asks=["scenario"])),
    ]
    return Moves(buttons=_open(buttons), more=_open(more))


def _open(offers: Offers) -> list[Shortcut]:
    return [shortcut for applies, shortcut in offers if applies]


def _act(label: str, command: str, note: str = "", **given: object) -> Shortcut:
    return Shortcut(label, f"armies {command}", given, note=note)


def _feature(kind: hideouts.Feature) -> Shortcut:
    return Shortcut(f"Name a {kind}…", "armies feature", {"kind": kind}, ["name"], ["name"])


def _boards(play: ArmiesPlay) -> Offers:
    state, scene = play.state, play.channel_id
    return [
        (scene in state.fights, _act("Show the fight", "fight")),
        (scene in state.hordes, _act("Show the horde", "horde")),
        (scene in state.hideouts, _act("Show the hideout", "hideout")),
    ]


def _chance(sheet: Sheet, attempt: Attempt) -> str:
    return f"{odds.chance_to_pass(sheet, attempt):.0%}"


def _checks(sheet: Sheet) -> list[Shortcut]:
    best = sorted(sheet.skills, key=lambda each: -each.rating)[:_SKILLS_OFFERED]
    ratings = {**{e.name: e.rating for e in best}, **{e.title(): sheet.stat(e) for e in STATS}}
    offered = [
        _act(
            f"{name} · {_chance(sheet, Attempt(name))}",
            "check",
            f"{name} {rating}, a significant check",
            skill=name,
        )
        for name, rating in ratings.items()
    ]
    asks = ["skill", "kind", *_ADDED, "stat"]
    return [
        *offered,
        Shortcut("Another check…", "armies check", asks=asks, typed=["skill"]),
        Shortcut("Face a stress…", "armies stress", asks=["meter", "rank", *_ADDED]),
    ]


def _fighting(play: ArmiesPlay, survivor: Survivor) -> Offers:
    """A gun's chance is that of a loaded one, since the ammunition left is a secret."""
    sheet, horde = survivor.sheet, play.state.hordes.get(play.channel_id)

    def may(move: Move) -> bool:
        return moves.may(play, survivor, move)

    skill, enemies = deeds.fighting_skill(sheet.weapon), deeds.enemies(play)
    hit, note = _chance(sheet, Attempt(skill, "major")), f"{skill}, with your {sheet.weapon}"
    foes = [name for key, name in enemies.items() if not horde or key != horde.id]
    offers: Offers = [
        (may(Move.ATTACK), _act(f"Attack {name} · {hit}", "attack", note, target=name))
        for name in foes[:_EACH_OFFERED]
    ]
    if horde:
        run = _chance(sheet, deeds.running_from(horde, Attempt(deeds.RUNNING)))
        thin = _act(f"Attack the horde · {hit}", "attack", note, target=hordes.SOURCE)
        offers += [
            (may(Move.THIN), thin),
            (may(Move.RUN), _act(f"Run · {run}", "act", move=Move.RUN)),
            (may(Move.DOOR), _act(f"Run for the door · {run}", "act", move=Move.DOOR)),
            (may(Move.RETURN), _act("Go back to the horde", "act", move=Move.RETURN)),
        ]
    quick = _chance(sheet, Attempt("Speed"))
    return [
        *offers,
        (
            may(Move.THIN if horde and not foes else Move.ATTACK),
            Shortcut("Attack with…", "armies attack", asks=["target", "weapon", "skill", *_ADDED]),
        ),
        (may(Move.INITIATIVE), _act(f"Roll initiative · {quick}", "act", move=Move.INITIATIVE)),
        (may(Move.PASS), _act("Pass", "act", move=Move.PASS)),
    ]


def _tending(play: ArmiesPlay, healer: Survivor) -> Offers:
    patients = moves.patients(play, healer) if moves.may(play, healer, Move.AID) else []
    return [
        (
            not rolls.is_trying(play, healer, "aid", each.id),
            _act(
                f"First aid for {each.name} · {_chance(healer.sheet, Attempt(deeds.DOCTORING))}",
                "aid",
                each.sheet.condition.capitalize(),
                patient=each.name,
            ),
        )
        for each in patients[:_EACH_OFFERED]
    ]


def _living(play: ArmiesPlay, survivor: Survivor) -> Offers:
    """What takes hours, and so needs peace."""
    sheet, old = survivor.sheet, play.state.hideouts.get(play.channel_id)
    works, scavenges = (moves.may(play, survivor, move) for move in (Move.WORK, Move.SCAVENGE))
    searching = rolls.is_trying(play, survivor, "search", old.id if old else None)
    crew = [each for each in hideouts.crew(play) if each is not survivor]
    alone = _chance(sheet, Attempt(deeds.BUILDING))
    led = _chance(sheet, Attempt(deeds.BUILDING, feelings=relationships.for_crew(sheet, crew)))
    look = _chance(sheet, Attempt(deeds.LOOKING))
    tracks = TRACKS if play.state.supplies else ()
    return [
        (
            moves.may(play, survivor, Move.SEARCH) and not searching,
            Shortcut(f"Look for a hideout · {look}", "armies search", asks=["name", *_ADDED]),
        ),
        (works, _act(f"Work on the hideout · {alone}", "work", "It takes your day")),
        (works and crew, _act(f"Lead the work · {led}", "work", "And everyone's day", crew="all")),
        *((scavenges, _act(f"Scavenge for {e} · {look}", "scavenge", track=e)) for e in tracks),
    ]
