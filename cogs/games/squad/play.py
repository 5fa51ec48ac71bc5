"""What `/play` offers in Zombie Squad: only what could be done just now."""

from bot.ui.markdown import clip, escape
from bot.ui.shortcuts import Moves, Shortcut
from cogs.shared.cards.desk import ASK_A_ROLL
from cogs.shared.cards.play import SOMEONE_ELSE
from rules.campaigns import whereabouts
from rules.games.squad.harm import bites
from rules.games.squad.heroes import advancement, moves
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model.book import ABILITIES, BOOK
from rules.games.squad.model.ladder import chance, step
from rules.games.squad.model.sheet import MAX_STUFF
from rules.games.squad.model.state import Battle, SquadPlay, Survivor
from rules.games.squad.rolls import tasks
from rules.games.squad.world import vehicles

_ORIGIN = 60
_EACH_OFFERED = 6  # of targets, treatments and vehicles, so that a menu has room for the rest
_TESTS = {
    "survival": "Fight, sneak, climb, stay alert",
    "health": "Lift, outrun, endure",
    "intellect": "Search, repair, work something out",
    "persona": "Persuade, lie, calm someone down",
}
# Running has no chance beside it, since that would tell a zombie's Move.
_TURNS = {
    Move.OPENING: ("Make an opening", "The next attack, by anyone, is a die higher"),
    Move.FALL_BACK: ("Fall back", "Keep away from the zombies that are on you"),
    Move.RUN: ("Run", "Leave the fight. It takes a Health roll if something can keep up"),
    Move.PASS: ("Pass", "Give up the turn"),
}


def setting(play: SquadPlay) -> list[str]:
    if battle := play.state.battles.get(play.channel_id):
        return [f"⚔️ Round {battle.round}", *["in water"] * battle.in_water]
    return [escape(clip(play.state.origin, _ORIGIN))] if play.state.origin else []


def player_moves(play: SquadPlay, survivor: Survivor) -> Moves:
    sheet, able = survivor.sheet, moves.open_to(play, survivor)
    battle, awake = play.state.battle_with(survivor.id), Move.TASK in able
    buttons = [
        (Move.JOIN in able, Shortcut("Join the fight", "squad join", style="primary")),
        (play.channel_id in play.state.battles, Shortcut("Show the board", "squad board")),
        (not awake, SOMEONE_ELSE),
    ]
    raises = [
        Shortcut(
            f"Raise {each.title()} to d{step(sheet.die(each), 1)}",
            "squad raise",
            {"ability": each},
            style="primary",
        )
        for each in ABILITIES
        if Move.RAISE in able and (cost := advancement.cost(sheet.die(each))) and cost <= sheet.xp
    ]
    more = [
        (
            Move.TAKE in able and len(sheet.stuff) < MAX_STUFF,
            Shortcut("Pick something up…", "squad take", asks=["name", "kind", "die", "deals"]),
        ),
        (Move.DROP in able, Shortcut("Drop something…", "squad drop", asks=["name"])),
        (True, Shortcut("Take damage…", "squad hurt", asks=["damage", "bite", "armour"])),
        (play.state.vehicles, Shortcut("The vehicles", "squad vehicle")),
        (play.state.origin, Shortcut("How it began", "squad origin")),
    ]
    treatments = _treatments(play, survivor) if Move.TREAT in able else []
    turn = _turn(play, battle, survivor, able) if battle else []
    return Moves(
        lines=[] if awake else ["Out cold, until medicine or a night's rest."],
        buttons=[*(shortcut for applies, shortcut in buttons if applies), *raises],
        menus={
            "Take your turn…" if battle else "Use medicine…": [*turn, *treatments],
            "Try something risky…": [
                *(_tasks(survivor) if awake else []),
                *(_stunts(play, survivor) if Move.DRIVE in able else []),
            ],
        },
        more=[
            *(shortcut for applies, shortcut in more if applies),
            *(_rides(play, survivor) if Move.RIDE in able else []),
        ],
    )


def gm_moves(play: SquadPlay) -> Moves:
    state, party = play.state, whereabouts.reached(play)
    battle, zombies = state.battles.get(play.channel_id), ["zombie", "count", "distance", "powers"]
    counting = any(
        each.rounds and not bites.battle_around(play, key) for key, each in state.victims.items()
    )
    hurt = ["character", "damage", "bite"]
    buttons = [
        (
            battle or party,
            Shortcut(
                "Add zombies…" if battle else "Fight…",
                "squad fight",
                asks=[*zombies, "surprise"],
                typed=["powers"],
            ),
        ),
        (party, Shortcut("Bite or hurt…", "squad hurt", asks=hurt, needs=["character"])),
        (True, ASK_A_ROLL),
        (party and not battle, Shortcut("Rest the night", "squad rest")),
        (counting, Shortcut("Rounds pass…", "squad rounds", asks=["count"])),
    ]
    vehicle = ["name", "like", "handling", "protection", "damage"]
    origin = ["origin"]
    more = [
        (battle, Shortcut("Show the board", "squad board")),
        (battle, Shortcut("Take someone out…", "squad remove", asks=["who"])),
        (battle, Shortcut("End the fight", "squad end")),
        (state.victims, Shortcut("Someone turns…", "squad turn", asks=["character"])),
        (
            True,
            Shortcut("A vehicle…", "squad vehicle", asks=vehicle, typed=["name"], needs=["name"]),
        ),
        (True, Shortcut("What kills them…", "squad weakness", asks=["killed_by"])),
        (True, Shortcut("How it began…", "squad origin", asks=origin, typed=origin, needs=origin)),
        (not state.origin, Shortcut("Roll how it began", "squad origin", {"roll": True})),
    ]
    return Moves(
        buttons=[shortcut for applies, shortcut in buttons if applies],
        more=[shortcut for applies, shortcut in more if applies],
    )


def _within_reach(die: int) -> dict[str, str]:
    """The chance of each difficulty that this die can meet, with the usual one first."""
    levels = sorted(BOOK.difficulties.items(), key=lambda each: each[0] != tasks.USUAL)
    return {name: f"{chance(die, target):.0%}" for name, target in levels if target <= die}


def _tasks(survivor: Survivor) -> list[Shortcut]:
    offered = [
        Shortcut(
            f"{ability.title()}{'' if level == tasks.USUAL else f', {level}'} · {odds}",
            "squad task",
            {"ability": ability, "difficulty": level},
            note=_TESTS[ability] if level == tasks.USUAL else "",
        )
        for ability in ABILITIES
        for level, odds in _within_reach(survivor.sheet.die(ability)).items()
    ]
    other = Shortcut("With a modifier…", "squad task", asks=["ability", "difficulty", "steps"])
    return [*sorted(offered, key=lambda each: not each.note), other]


def _stunts(play: SquadPlay, driver: Survivor) -> list[Shortcut]:
    vehicle, handling, skill = vehicles.at_the_wheel(play, driver)
    return [
        Shortcut(
            f"Drive, {level} · {odds}", "squad drive", {"difficulty": level}, note=vehicle.name
        )
        for level, odds in _within_reach(step(handling, skill)).items()
    ]


def _turn(play: SquadPlay, battle: Battle, survivor: Survivor, able: list[Move]) -> list[Shortcut]:
    headshots, offered = play.state.house_rules.headshots == "on", []
    if Move.ATTACK in able:
        offered += _attacks(battle, survivor, headshot=False)
        offered += _attacks(battle, survivor, headshot=True) if headshots else []
        asks = ["target", "with", "afar", *["headshot"] * headshots]
        offered.append(
            Shortcut("Attack with…", "squad attack", asks=[*asks, "doing"], typed=["with"])
        )
    return offered + [
        Shortcut(label, "squad act", {"move": label.lower()}, note=note)
        for move, (label, note) in _TURNS.items()
        if move in able
    ]


def _attacks(battle: Battle, survivor: Survivor, *, headshot: bool) -> list[Shortcut]:
    die = moves.attack_die(battle, survivor, headshot=headshot)
    verb, aim = ("Head shot:", {"headshot": True}) if headshot else ("Attack", {})
    return [
        Shortcut(
            f"{verb} {each.label} · {chance(die, each.class_number):.0%}",
            "squad attack",
            {"target": each.label, **aim},
            note=f"d{die} against {each.class_number}",
        )
        for each in moves.targets(battle, survivor, headshot=headshot)[:_EACH_OFFERED]
    ]


def _treatments(play: SquadPlay, healer: Survivor) -> list[Shortcut]:
    return [
        Shortcut(
            f"Treat {patient.name}",
            "squad heal",
            {"patient": patient.name, "with": kit.name},
            note=f"{patient.sheet.hp}/{patient.sheet.max_hp} HP · {kit.name} d{kit.die}",
        )
        for patient, kit in moves.treatments(play, healer)[:_EACH_OFFERED]
    ]


def _rides(play: SquadPlay, survivor: Survivor) -> list[Shortcut]:
    own = play.state.vehicle_of(survivor.id)
    others = (each for each in play.state.vehicles.values() if each is not own)
    near = [each for each in others if not vehicles.taken_away_by(play, each)][:_EACH_OFFERED]
    return [
        *([Shortcut(f"Get out of {own.name}", "squad ride")] if own else []),
        *(Shortcut(f"Get in {e.name}", "squad ride", {"vehicle": e.name}) for e in near),
    ]
