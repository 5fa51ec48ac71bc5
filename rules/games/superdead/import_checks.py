"""What an imported campaign must hold to, beyond its models, and the cards that it posts anew."""

from collections.abc import Mapping
from typing import Any

from rules.campaigns import characters, timers
from rules.campaigns.durations import BEAT
from rules.core.events import Event
from rules.core.json_input import KEY, check_known, refuse
from rules.core.likeness import key_of
from rules.core.parsing import NAME_LENGTH
from rules.games.superdead.combat import muster, roster, showdowns
from rules.games.superdead.combat.battlefield.noise import Inbound
from rules.games.superdead.harm import bites, wounds
from rules.games.superdead.heroes import gear, npcs
from rules.games.superdead.model import people
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.fight import EXCHANGES, FULL_COVER, Fight
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls import group_saves
from rules.games.superdead.rolls.difficulty import DIFFICULTIES, LADDER
from rules.games.superdead.world import rest

_LATEST = 10**9  # as for any game minute on a sheet
_MOST_WAVES = 5
_LARGEST_HORDE = muster.MAX_ZOMBIES * muster.MAX_FOES  # every group merged
_MOST_NPCS = npcs.MAX_NPCS + roster.MAX_FIGHTS * muster.MAX_FOES
_MOST_WOUNDS = 10**6
_MOST_COUNTED = 10**6


def check(play: SuperPlay) -> None:
    _check_limits(play)
    _check_references(play)
    _check_zombies(play)
    for entry in play.state.world.plot.values():
        entry.note_id = entry.note_id if entry.kind == "clue" else None
    for npc in play.state.npcs.values():
        npc.portrait = characters.imported_portrait(npc.portrait)
    for fight in play.state.fights.values():
        _check_fight(play, fight)
    for hit in play.state.hits.values():
        hit.in_fight = hit.in_fight and play.state.fight_with(hit.hero_id) is not None


def open_cards(play: SuperPlay) -> list[Event]:
    """A fight's board follows the state, and so posts itself."""
    state, hits = play.state, play.state.hits.values()
    return [
        *(wounds.struck(play, hit, quiet=False) for hit in hits if not hit.in_fight),
        *group_saves.ROLLS.posted_anew(play),
        *(event for key in state.rests for event in rest.status(play, key, quiet=False)),
    ]


def _check_limits(play: SuperPlay) -> None:
    state = play.state
    limits = {
        "infections": bites.MAX_SHEETLESS_VICTIMS + len(play.campaign.characters) + _MOST_NPCS,
        "group_saves": group_saves.MAX_OPEN,
        "rests": 1,
        "drafts": 0,
        "own_gear": gear.MAX_OWN_GEAR,
        "npcs": npcs.MAX_NPCS,
    }
    for name, most in limits.items():
        _within(f"state.{name}", len(getattr(state, name)), 0, most)
    for hero in play.campaign.characters.values():
        _within("state.hits", len(wounds.waiting_for(play, hero)), 0, wounds.MAX_WAITING_HITS)
    for key, hit in state.hits.items():
        _within(f"state.hits.{key}.wounds", hit.wounds, 0, _MOST_WOUNDS)
    _within("state.time", state.time, 0, _LATEST)
    for key, resting in state.rests.items():
        _within(f"state.rests.{key}.until", resting.until, 0, _LATEST)
    for key, infection in state.infections.items():
        _within(f"state.infections.{key}.symptoms_sent", infection.symptoms_sent, 0, _MOST_COUNTED)
        _within(f"state.infections.{key}.name", len(infection.name), 1, NAME_LENGTH)


def _check_references(play: SuperPlay) -> None:
    state, heroes = play.state, play.campaign.characters
    for name in ("infections", "hits", "group_saves", "rests", "arrivals", "corpses"):
        _check_ids(f"state.{name}", getattr(state, name))
    for name in ("npcs", "own_gear"):
        if any(key != key_of(each.name) for key, each in getattr(state, name).items()):
            refuse(f"state.{name}", "each key is its name, in lower case")
    if any(key != fight.channel_id for key, fight in state.fights.items()):
        refuse("state.fights", "each key is its channel")
    check_known(
        "state.infections",
        filter(None, (i.hero_id for i in state.infections.values())),
        heroes,
        "hero",
    )
    check_known("state.hits", (hit.hero_id for hit in state.hits.values()), heroes, "hero")
    for key, group in state.group_saves.items():
        where = f"state.group_saves.{key}"
        check_known(where, group.results, [*heroes, *people.npcs(play)], "hero")
        check_known(where, [group.skill], [None, *BOOK.skills], "skill")
        check_known(where, [group.difficulty], [None, *DIFFICULTIES], "difficulty")
    for key, timer in play.campaign.timers.items():
        check_known(f"timers.{key}.cue", [timer.cue.get("hero_id")], [None, *heroes], "hero")
    check_known(
        "state.heard", (n for each in state.heard.values() for n in each), BOOK.noises, "noise"
    )


def _check_zombies(play: SuperPlay) -> None:
    for key, arrival in play.state.arrivals.items():
        _within(f"state.arrivals.{key}.count", arrival.count, 1, muster.MAX_ZOMBIES)
    for key, timer in play.campaign.timers.items():
        cue, where = timers.effect_of(play, timer), f"timers.{key}.cue"
        if isinstance(cue, Inbound):
            noises = [showdowns.NOISE, *(noise.name for noise in BOOK.noises.values())]
            check_known(where, [cue.noise], noises, "noise")
            _within(f"{where}.waves", len(cue.waves), 1, _MOST_WAVES)
            _within(f"{where}.arrived", cue.arrived, 0, len(cue.waves) - 1)
            for wave in cue.waves:
                _within(f"{where}.waves", wave.count, 1, muster.MAX_ZOMBIES)
                _within(f"{where}.waves", wave.minutes, 1, timers.LONGEST // BEAT)


def _check_fight(play: SuperPlay, fight: Fight) -> None:
    where, foes = "state.fights", {**fight.allies, **fight.foes, **fight.hidden}
    everyone = {**fight.heroes, **foes}
    _check_ids(where, {fight.id: fight, **everyone})
    if len(everyone) < len(fight.fighters) + len(fight.hidden):
        refuse(where, "two fighters share an id")
    if (fight.phase == "showdown") != (fight.showdown is not None) and fight.phase != "over":
        refuse(f"{where}.phase", "it does not agree with the showdown")
    check_known(f"{where}.heroes", fight.heroes, play.campaign.characters, "hero")
    surging = [surge.hero_id for surge in fight.wild_surges]
    check_known(where, fight.duel_losses, fight.heroes, "hero")
    persons = [each.id for each in fight.fighters if each.camp != "zombies"]
    check_known(where, [*fight.lunges, *fight.engulfed, *fight.wavering], persons, "person")
    _within(f"{where}.time", fight.time or 0, 0, play.state.time)
    check_known(f"{where}.wild_surges", surging, everyone, "fighter")
    orders = [each.order.difficulty for each in everyone.values()]
    check_known(where, orders, [None, *DIFFICULTIES], "difficulty")
    check_known(where, (each.cover for each in everyone.values()), [*LADDER, FULL_COVER], "cover")
    check_known(where, (each.under_fire for each in everyone.values()), LADDER, "step of fire")
    _within(f"{where}.exchange", fight.exchange, 0, EXCHANGES)
    for count in (fight.round, fight.serial, fight.tick, *fight.duel_losses.values()):
        _within(where, count, 0, _MOST_COUNTED)
    # Zombies that arrive join whatever the fight's size, so only people are counted.
    _within(f"{where}.foes", sum(not foe.kind for foe in foes.values()), 0, muster.MAX_FOES)
    for key, foe in foes.items():
        _within(f"{where}.foes.{key}.count", foe.count, 0, _LARGEST_HORDE)
        _within(f"{where}.foes.{key}.name", len(foe.name), 1, 2 * NAME_LENGTH)  # with its letter
        if not (foe.npc or foe.kind):
            refuse(f"{where}.foes.{key}", "a foe needs an npc or a kind")
        if foe.npc and not foe.kind:
            _within(f"{where}.foes.{key}.count", foe.count, 1, 1)


def _check_ids(where: str, things: Mapping[str, Any]) -> None:
    for key, thing in things.items():
        if not KEY.fullmatch(key) or getattr(thing, "id", key) != key:
            refuse(f"{where}.{key}", "an id is up to 10 letters and digits, the same as its key")


def _within(where: str, number: int, lowest: int, highest: int) -> None:
    if not lowest <= number <= highest:
        refuse(where, f"it has {number:,}, and the limit is {lowest} to {highest:,}")
