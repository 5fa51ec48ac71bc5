"""Heroes and NPCs as one kind of person, so that the same rules roll for both."""

from collections.abc import Callable, Sequence

from rules.campaigns import characters
from rules.core.campaign import NOBODY
from rules.core.events import Audience, Event
from rules.core.likeness import key_of, same_name, slips
from rules.core.parsing import choose, fingerprint, known_or_own, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.model.fight import Extra
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.state import Hero, SuperPlay

Rule = Callable[[SuperPlay], Sequence[Event]]


def as_person(play: SuperPlay, key: str, name: str, npc: Npc) -> Hero:
    player_id = npc.player_id if npc.player_id in play.campaign.players else NOBODY
    person = play.game.new_character(key, name, player_id, npc.sheet)
    person.portrait = npc.portrait if npc.met else None
    return person


def npcs(play: SuperPlay) -> dict[str, tuple[str, Npc]]:
    """Each one's name and self by id: those on a board, then the rest of the roster."""
    extras = [each for fight in play.state.fights.values() for each in fight.extras]
    found = {each.id: (each.name, each.npc) for each in extras if each.npc and not each.kind}
    fighting = {each.roster_key for each in extras}
    for key, npc in play.state.npcs.items():
        if key not in fighting:
            found[fingerprint(key)] = (npc.name, npc)
    return found


def npc_of(play: SuperPlay, person: Hero) -> Npc | None:
    if person.id in play.campaign.characters:
        return None
    fighter = play.state.fighter(person.id)
    return fighter.npc if isinstance(fighter, Extra) else npcs(play)[person.id][1]


def known(play: SuperPlay) -> list[Hero]:
    """The heroes, then the NPCs whom the caller knows of. A hero's name hides an NPC's."""
    heroes = characters.everyone(play)
    people = {key_of(each.name): each for each in heroes}
    here = play.state.fights.get(play.channel_id)
    for key, (name, npc) in npcs(play).items():
        nearby = here and here.fighter(key)
        lasting = play.state.npcs.get(key_of(name)) is npc
        if nearby or (lasting and (play.by_gm or npc.met)):
            people.setdefault(key_of(name), as_person(play, key, name, npc))
    return list(people.values())


def playable(play: SuperPlay) -> list[Hero]:
    return [each for each in known(play) if play.by_gm or characters.is_theirs(play, each)]


def called(play: SuperPlay, name: str) -> Hero | None:
    return next(iter(same_name(name, known(play), lambda each: each.name)), None)


def or_stranger(play: SuperPlay, typed: str) -> str:
    """A person's name, or that of someone who has no sheet."""
    names = [each.name for each in known(play)]
    return read_name(known_or_own(typed, names, "character", "someone with no sheet", slips))


def current(play: SuperPlay) -> Hero | None:
    """The caller's hero, or with none alive, an ally whom they were handed."""
    hero = characters.current(play)
    if play.by_gm or (hero and not hero.sheet.end):
        return hero
    return next((each for each in playable(play) if not (each.sheet.end or each.retired)), hero)


def stand_ins(play: SuperPlay) -> list[Hero]:
    """The allies played by those with no hero left. They go wherever the party goes in the open."""
    if play.named is not None or play.channel_id in play.campaign.private_threads:
        return []
    with_heroes = {NOBODY, *characters.players_of(characters.on_stage(play))}
    able = {key: each for key, each in npcs(play).items() if each[1].fate == "alive"}
    played = (as_person(play, key, *each) for key, each in able.items())
    return [each for each in played if each.owner_id not in with_heroes]


def find(play: SuperPlay, name: str | None) -> Hero:
    if name is None:
        return current(play) or characters.find(play, None)
    return choose(name, known(play), "character", lambda each: each.name)


def acting(play: SuperPlay, name: str | None) -> Hero:
    return characters.claim(play, find(play, name))


def by_id(play: SuperPlay, key: str) -> Hero:
    if key not in play.campaign.characters and (found := npcs(play).get(key)):
        return as_person(play, key, *found)
    return characters.by_id(play, key)


def acting_id(play: SuperPlay, key: str) -> Hero:
    return characters.claim(play, by_id(play, key))


def in_view(play: SuperPlay, person: Hero) -> Hero:
    if is_screened(play, person) and not play.by_gm:
        who = "Nobody here" if play.campaign.has_no_gm else "Only a GM"
        raise Refusal(f"{who} knows what {person.name} carries. Find out in the story.")
    return person


def meet(play: SuperPlay, *named: Hero) -> None:
    """The table has been shown their names."""
    for npc in filter(None, (npc_of(play, each) for each in named)):
        npc.met = True


def is_screened(play: SuperPlay, person: Hero) -> bool:
    """An NPC's dice and numbers are the GMs', unless a player has been handed them."""
    return person.id not in play.campaign.characters and person.owner_id == NOBODY


def roller(play: SuperPlay, person: Hero) -> SuperPlay:
    return play.behind_the_screen() if is_screened(play, person) else play


def act(play: SuperPlay, person: Hero | None, rule: Rule) -> list[Event]:
    """Run a rule about this person. For a screened NPC it answers the GM alone."""
    if person is None or not is_screened(play, person):
        return list(rule(play))
    events = list(rule(play.behind_the_screen()))
    for event in events:
        if event.audience is Audience.TABLE and not isinstance(event, Audible):
            event.audience, event.quiet = Audience.GMS, True
    return events


class Audible(Event, kind=None):
    """What the table learns of even when an NPC behind the screen has caused it."""
