"""What `/play` offers in Super Dead: only what could be done just now."""

from bot.ui.markdown import clip, counted, escape
from bot.ui.shortcuts import Moves, Shortcut
from cogs.games.superdead.world.cards.time import clock_reading
from cogs.shared.cards.desk import ASK_A_ROLL
from rules.games.superdead.combat.battlefield import arrivals
from rules.games.superdead.harm.wounds import WOUNDED
from rules.games.superdead.heroes import ammunition, odds, powers
from rules.games.superdead.heroes.powers import SURGE_STRESS
from rules.games.superdead.model import people
from rules.games.superdead.model.book import ATTRIBUTES, BOOK
from rules.games.superdead.model.clock import spell_time
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.world import plot, safe_house, time_passing

_CROWD = 12
_POWERS_OFFERED = 8
_VILLAINS_STEP = 80
_TESTS = {
    "athletics": "Climb, jump, run, force a door",
    "intelligence": "Sneak, search, notice, work something out",
    "personality": "Persuade, lie, calm someone down",
    "courage": "Keep your nerve",
}


def setting(play: SuperPlay) -> list[str]:
    city = play.state.world.map
    here = [f"📍 {escape(city.places[city.here].name)}"] if city.here else []
    return [clock_reading(play.state.time), *here]


def player_moves(play: SuperPlay, hero: Hero) -> Moves:
    sheet, state, fight = hero.sheet, play.state, play.state.fight_with(hero.id)
    free = not conditions.obstacle(play, hero, "task")
    known = people.known(play)
    # In a crowd someone always is, and looking would read every sheet.
    hurt = len(known) > _CROWD or any(_needs_care(each.sheet) for each in known)
    buttons = [
        (sheet.dying, Shortcut("Face the fifth wound", "character show", style="primary")),
        (sheet.earned_level > sheet.level, Shortcut("Level up", "levelup", style="primary")),
        (fight and fight.channel_id == play.channel_id, Shortcut("Show the board", "combat show")),
    ]
    more = [
        (
            not conditions.obstacle(play, hero, "attack"),
            Shortcut(
                "Attack…",
                "attack",
                asks=["target", "with", "doing"],
                typed=[] if fight else ["target"],
            ),
        ),
        (free and hurt, Shortcut("Treat a wound…", "treat", asks=["patient", "care"])),
        (True, Shortcut("Your gear", "gear list")),
        (free and not fight, Shortcut("Scavenge…", "gear scavenge", asks=["rarity", "item"])),
        (sheet.gear, Shortcut("Give something…", "gear give", asks=["item", "to"])),
        (ammunition.guns(hero), Shortcut("Reload…", "gear reload", asks=["gun"])),
        (sheet.flaws, Shortcut("Give in to a flaw…", "stress indulge", asks=["flaw"])),
        (True, Shortcut("Form a bond…", "stress bond", asks=["name", "story"], typed=["name"])),
        (True, Shortcut("Make a noise…", "zombie noise", asks=["level"])),
        (state.world.map.here, Shortcut("The map", "map show")),
        (safe_house.name(play), Shortcut("The safe house", "map safehouse")),
        (True, Shortcut("Leads and clues", "plot show")),
    ]
    return Moves(
        lines=[escape(reason)] if (reason := conditions.obstacle(play, hero, "power")) else [],
        buttons=[shortcut for applies, shortcut in buttons if applies],
        menus={"Try something risky…": _saves(play, hero), "Use a power…": _powers(play, hero)},
        more=[shortcut for applies, shortcut in more if applies],
    )


def gm_moves(play: SuperPlay) -> Moves:
    state, fight = play.state, play.state.fights.get(play.channel_id)
    foes, zombies = ["foes", "range", "allies"], fight and any(e.kind for e in fight.foes.values())
    arrived = sum(each.count for each in arrivals.waiting(play).values())
    harm = ["character", "amount", "kind"]
    buttons = [
        Shortcut("Noise…", "zombie noise", asks=["level", "waves"]),
        Shortcut("Bite…", "zombie bite", asks=["target"], needs=["target"]),
        Shortcut("Add foes…", "combat add", asks=foes, typed=foes)
        if fight
        else Shortcut(
            "Fight…", "combat start", asks=foes, typed=foes, needs=[] if arrived else ["foes"]
        ),
        ASK_A_ROLL,
        *([] if fight or state.rests else [Shortcut("Rest…", "time rest", asks=["hours"])]),
        *(
            [Shortcut("Travel…", "map travel", asks=["to"])]
            if state.world.map.here and not fight
            else []
        ),
    ]
    more = [
        (not state.rests, Shortcut("Move the clock…", "time advance", asks=["by"])),
        (True, Shortcut("A horde…", "zombie horde", asks=["size", "range"])),
        (zombies, Shortcut("Crush them…", "zombie crush", asks=["with"])),
        (zombies, Shortcut("Block or lure them…", "zombie deter", asks=["how", "rounds"])),
        (zombies or arrived, Shortcut("They flee", "zombie flee")),
        (fight, Shortcut("End the fight", "combat end")),
        (not fight, Shortcut("A showdown…", "showdown start", asks=["foes"], typed=["foes"])),
        (True, Shortcut("Deal damage…", "damage", asks=harm, needs=["character"])),
        (True, Shortcut("The map", "map show"))
        if state.world.map.places
        else (True, Shortcut("Pick a setting…", "world setting", asks=["name"], needs=["name"])),
        (True, Shortcut("The plot", "plot show")),
    ]
    coming = plot.villains_moves(play, state.time + time_passing.LONGEST_SKIP)[:1]
    return Moves(
        lines=[
            *[f"🧟 **{counted(arrived, 'zombie')} here.** Fight, or flee?"] * bool(arrived),
            *(
                f"🦹 {spell_time(each.at).capitalize()}: {escape(clip(each.text, _VILLAINS_STEP))}"
                for each in coming
            ),
        ],
        buttons=buttons,
        more=[shortcut for applies, shortcut in more if applies],
    )


def _needs_care(sheet: Sheet) -> bool:
    return not sheet.end and bool(sheet.wounds >= WOUNDED or sheet.lingering or sheet.needs)


def _saves(play: SuperPlay, hero: Hero) -> list[Shortcut]:
    if conditions.obstacle(play, hero, "save"):
        return []
    offered = [
        Shortcut(
            f"{name.title()} · {odds.chance_to_pass(play, hero, name):.0%}",
            "save",
            {"attribute": name},
            note=_TESTS[name],
        )
        for name in ATTRIBUTES
    ]
    for name, skill in {} if conditions.obstacle(play, hero, "task") else BOOK.skills.items():
        if (trained := name in hero.sheet.skills) or not skill.needs_training:
            chance = odds.chance_to_pass(play, hero, skill.attribute, name)
            label = f"{name.capitalize()} · {chance:.0%}"
            note = f"{skill.attribute.title()}, {'trained' if trained else 'untrained'}"
            offered.append(Shortcut(label, "save", {"skill": name}, note=note))
    return offered


def _powers(play: SuperPlay, hero: Hero) -> list[Shortcut]:
    if conditions.obstacle(play, hero, "power"):
        return []
    offered, able = [], powers.usable(play, hero)[:_POWERS_OFFERED]
    for power in able:
        for dice, stress in SURGE_STRESS.items():
            hits = f"{odds.chance_to_land(play, hero, dice):.0%} to add a hit"
            offered.append(
                Shortcut(
                    f"{'Surge ' * bool(dice)}{power.name} +{power.rank}{' twice' * (dice == 2)}",
                    "power surge" if dice else "power use",
                    {"power": power.name, **({"dice": dice} if dice else {})},
                    note=f"{hits}, for {stress} stress" if stress else hits,
                )
            )
    stunt = Shortcut(
        "A stunt…",
        "power stunt",
        asks=["stunt", "power", "doing"],
        typed=["stunt"],
        note="Bend a power to a new use, for 1 stress",
    )
    return [*offered, *[stunt] * bool(able)]
