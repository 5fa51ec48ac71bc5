"""Starting and ending a fight, and bringing people into and out of it."""

import re
from collections.abc import Iterator
from typing import cast

from rules.campaigns import characters, reminders, whereabouts
from rules.core.events import Event
from rules.core.likeness import fold, key_of, same_name
from rules.core.parsing import choose_or_own, one_line, read_count, read_list
from rules.core.refusal import Refusal
from rules.dice import roll
from rules.games.superdead.combat import phases
from rules.games.superdead.combat.battlefield import arrivals, board, positions, report, waiting
from rules.games.superdead.combat.battlefield.events import Became
from rules.games.superdead.heroes import npcs
from rules.games.superdead.model.fight import KINDS, Fight, Fighter, Foe, Kind
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import time_passing

MAX_FOES = 80  # a group of zombies is one
MAX_ZOMBIES = 10_000
MAX_FIGHTS = 10
_BETWEEN_FOES = re.compile(r" (?:and|&|\+|plus|with) |(?<=[a-z]) (?=[0-9]+ [a-z])", re.IGNORECASE)
_ROLLED = re.compile(r"(?P<dice>[0-9]*d[0-9]+(?:[-+x*][0-9]+)?) (?P<name>.+)", re.IGNORECASE)


class FightEnded(Event, kind="superdead.FightEnded", record="headline"):
    pinned: bool = True
    showdown: bool
    rounds: int
    bitten: list[str]


def foe_names(play: SuperPlay) -> list[str]:
    """A GM's own NPC stands in for any stat block of the same name."""
    names = [*npcs.ROSTER.names(play), *npcs.STAT_BLOCKS, *KINDS, "zombie"]
    return list({key_of(name): name for name in reversed(names)}.values())[::-1]


def read_foes(play: SuperPlay, text: str, band: Band) -> list[Foe]:
    """Read "two criminals, the Mayor and 2d6 shamblers"."""
    foes: list[Foe] = []
    for count, name in _counted_foes(play, text):
        own = play.state.npcs.get(key_of(name))
        zombies = own is None and name in (*KINDS, "zombie")
        if not 1 <= count <= (MAX_ZOMBIES if zombies else MAX_FOES):
            raise Refusal(
                f"A fight holds {MAX_FOES} foes, or groups of up to {MAX_ZOMBIES:,} zombies."
            )
        if zombies:
            kind = cast("Kind", "shambler" if name == "zombie" else name)
            foes.append(arrivals.new_zombies(play, kind, count, band))
            continue
        for _ in range(count):
            block = name if name in npcs.STAT_BLOCKS else npcs.ANYONE
            npc = own.model_copy(deep=True) if own else npcs.from_stat_block(play, block, name)
            foes.append(Foe(id=play.new_id(), name=npc.name, npc=npc, band=band))
    return foes


def begin(play: SuperPlay) -> Fight:
    """Everyone on stage who isn't fighting elsewhere takes part."""
    if play.channel_id in play.state.fights:
        raise Refusal("A fight is under way here. Use /combat add, or /combat end first.")
    if len(play.state.fights) >= MAX_FIGHTS:
        raise Refusal(f"A campaign holds {MAX_FIGHTS} fights at once. End one with /combat end.")
    heroes = {hero.id: Fighter(id=hero.id) for hero in whereabouts.gather(play)}
    if not heroes:
        raise Refusal("No hero is free to fight. See /character list, and /gm screen for fights.")
    play.state.fights[play.channel_id] = fight = Fight(
        id=play.new_id(), channel_id=play.channel_id, heroes=heroes
    )
    return fight


def start(play: SuperPlay, foes: list[Foe], hidden: list[Foe], band: Band = "close") -> list[Event]:
    """Zombies that have just arrived are in it too."""
    fight = begin(play)
    arrivals.take_in(play, fight, band)
    events = [*enlist(play, fight, foes), *enlist(play, fight, hidden, hide=True)]
    if not (fight.foes or fight.hidden):
        raise Refusal("There is nobody to fight. Name some foes, such as 2 criminals, 5 shamblers.")
    return opened(play, fight, events)


def opened(play: SuperPlay, fight: Fight, events: list[Event]) -> list[Event]:
    reminders.restart(play, fight.channel_id)
    return [*events, *board.views(play, fight, repost=True), board.screened(play, fight)]


def bring(play: SuperPlay, foes: list[Foe], *, hide: bool = False) -> list[Event]:
    """Into the fight here, or into a new one."""
    if play.channel_id not in play.state.fights and not hide:
        return start(play, foes, [])
    fight = positions.fight_here(play)
    return changed(play, fight, enlist(play, fight, foes, hide=hide))


def enlist(play: SuperPlay, fight: Fight, foes: list[Foe], *, hide: bool = False) -> list[Event]:
    if len(fight.foes) + len(fight.hidden) + len(foes) > MAX_FOES:
        raise Refusal(f"A fight holds {MAX_FOES} foes. Remove the fallen with /combat remove.")
    if fight.showdown and any(foe.kind for foe in foes):
        raise Refusal("Zombies have no place in a showdown. End it, then use /combat start.")
    events: list[Event] = []
    for foe in foes:
        if hide:
            fight.hidden[foe.id] = foe
            continue
        unique = key_of(foe.name) in play.state.npcs and [f.name for f in foes].count(foe.name) == 1
        arrivals.enlist(fight, foe, lettered=bool(foe.npc) and not unique)
        events += arrivals.dread(play, foe)
    return events


def changed(play: SuperPlay, fight: Fight, events: list[Event]) -> list[Event]:
    """After a GM's change to the sides."""
    if fight.phase == "over" and positions.standing(fight) and positions.present(play, fight):
        fight.phase = "movement"
    return [*phases.conclude(play, fight, events), board.screened(play, fight)]


def join(play: SuperPlay, fight: Fight, name: str) -> list[Event]:
    hero = characters.find(play, name)
    if play.state.fight_with(hero.id):
        raise Refusal(f"{hero.name} is in a fight already. Use /combat remove there first.")
    fight.heroes[hero.id] = Fighter(id=hero.id)
    return changed(
        play,
        fight,
        [event for foe in positions.hordes(fight) for event in arrivals.dread(play, foe)],
    )


def reveal(play: SuperPlay, fight: Fight, name: str) -> list[Event]:
    foe = positions.find(play, fight, name)
    if foe.id not in fight.hidden:
        raise Refusal("They are in plain sight already.")
    return changed(play, fight, enlist(play, fight, [fight.hidden.pop(foe.id)]))


def remove(play: SuperPlay, fight: Fight, name: str) -> list[Event]:
    fighter = positions.find(play, fight, name)
    if fight.hidden.pop(fighter.id, None):
        return [board.screened(play, fight)]
    report.note(fight, [Became(name=positions.name_of(play, fighter), state="gone")])
    return changed(play, fight, dismiss(play, fight, fighter))


def dismiss(play: SuperPlay, fight: Fight, fighter: Fighter) -> list[Event]:
    """Take someone out, with all that was waiting on them. A hit keeps waiting on its own card."""
    fight.heroes.pop(fighter.id, None)
    fight.foes.pop(fighter.id, None)
    return waiting.excuse(play, fight, fighter.id)


def end(play: SuperPlay, fight: Fight) -> list[Event]:
    """Being hurt and suppression pass. The scene's timers keep running."""
    heroes = [positions.body(play, hero) for hero in fight.heroes.values()]
    bitten = [hero.name for hero in heroes if fight.heroes[hero.id].bitten]
    events = [event for hero in list(fight.heroes.values()) for event in dismiss(play, fight, hero)]
    *results, _ = board.views(play, fight)
    reminders.drop(play, fight.channel_id)
    del play.state.fights[fight.channel_id]
    play.state.heard.pop(fight.channel_id, None)
    subject = f"state/fights/{fight.channel_id}"
    ended = FightEnded(
        subject=subject, showdown=fight.showdown is not None, rounds=fight.round, bitten=bitten
    )
    escaped = [hero for hero in arrivals.witnesses(play) if hero not in heroes]
    rested = time_passing.let_rest([*heroes, *escaped])
    events = [*results, ended, *rested, *events, *arrivals.announce_again(play)]
    for event in events:
        event.channel_id = fight.channel_id
    return events


def end_scene(play: SuperPlay) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    for key in arrivals.waiting(play):
        del play.state.arrivals[key]
    play.state.heard.pop(play.channel_id, None)
    return [*(end(play, fight) if fight else []), *time_passing.end_scene(play)]


def _counted_foes(play: SuperPlay, text: str) -> Iterator[tuple[int, str]]:
    names = foe_names(play)
    for item in map(one_line, read_list(text)):
        # An NPC may be called Bonnie and Clyde, or Two Face.
        whole = same_name(item, names) or same_name(read_count(item)[1], names) or '"' in item[:1]
        for part in [item] if whole else _BETWEEN_FOES.split(item.removeprefix("and ")):
            if same_name(part, names):
                count, name = 1, part
            elif rolled := _ROLLED.fullmatch(part):
                count, name = roll(play.dice, rolled["dice"], floor=1).total, rolled["name"]
            else:
                count, name = read_count(part)
            yield count, _known_name(play, name)


def _known_name(play: SuperPlay, typed: str) -> str:
    names = foe_names(play)
    if exact := same_name(typed, names):
        return exact[0]
    plain = fold(typed).replace(".", "")
    for name in names:
        if plain in (fold(name), f"{fold(name)}s"):
            return name
    return choose_or_own(typed, names, "foe", f"a {npcs.ANYONE} of that name")
