"""Who is in the party, and what they carry between them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.campaigns import characters
from rules.core.campaign import NOBODY
from rules.core.likeness import key_of
from rules.core.refusal import Refusal
from rules.games.superdead.director.content.library import ADVENTURES, SURVIVORS, VILLAINS
from rules.games.superdead.director.content.shapes import Person
from rules.games.superdead.heroes import gear, npcs
from rules.games.superdead.model.items import Item
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.sheet import MAX_ITEMS, Power
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.model.story import Story, Venture
from rules.games.superdead.world import safe_house


def story(play: SuperPlay) -> Story:
    if play.state.story is None:
        raise Refusal("This campaign has a GM, who tells its story. See /play.")
    return play.state.story


def venture(play: SuperPlay) -> Venture:
    under_way = story(play).venture
    assert under_way is not None, "only the open campaign has this page"
    return under_way


def as_director(play: SuperPlay) -> SuperPlay:
    """The same action, with a GM's say, in the campaign's own channel."""
    home = play.at(play.campaign.channel_id)
    return replace(home, actor_id=None, directing=True, overruling=True, overruled=[], claimed=[])


def heroes(play: SuperPlay) -> list[Hero]:
    return characters.on_stage(play)


def present(play: SuperPlay) -> list[Hero]:
    """Those whom the table waits for."""
    seated, silent = play.campaign.seated, story(play).silent
    return [e for e in heroes(play) if player_of(e) in seated and e.id not in silent]


def absent(play: SuperPlay) -> list[Hero]:
    """Those who are away, and whose players could bring them back."""
    living = (e for e in play.campaign.characters.values() if not (e.retired or e.sheet.end))
    return [hero for hero in living if hero.away and hero.owner_id != NOBODY]


def player_of(hero: Hero) -> int:
    return hero.borrower_id or hero.owner_id


def callers_hero(play: SuperPlay) -> Hero | None:
    theirs = [each for each in heroes(play) if characters.is_theirs(play, each)]
    chosen = play.campaign.current_characters.get(play.member_id)
    return min(theirs, key=lambda each: each.id != chosen, default=None)


def person(play: SuperPlay, key: str) -> Person:
    adventure = story(play).adventure
    return ADVENTURES[adventure].people[key] if adventure else {**SURVIVORS, **VILLAINS}[key]


def npc_for(play: SuperPlay, written: Person) -> Npc:
    """From the roster, where they are put the first time."""
    if key_of(written.name) not in play.state.npcs:
        npc = npcs.from_stat_block(play, written.like, written.name)
        npc.sheet.powers = [Power.new(name, rank) for name, rank in written.powers.items()]
        npc.sheet.skills = [*npc.sheet.skills, *filter(None, [written.skill])]
        npc.side = "foe" if written.powers else "bystander"
        play.state.npcs[key_of(written.name)] = npc
    return play.state.npcs[key_of(written.name)]


def followers(play: SuperPlay) -> list[Npc]:
    found = filter(None, map(play.state.npcs.get, story(play).followers))
    return [npc for npc in found if npc.fate == "alive"]


def rescued(play: SuperPlay) -> list[Npc]:
    return [*followers(play), *(e for e in safe_house.residents(play) if e.fate == "alive")]


def is_home(play: SuperPlay) -> bool:
    """The map has them there before what they met on the way is dealt with."""
    return safe_house.is_here(play) and "returned:" not in story(play).pages


def holds(play: SuperPlay, names: Sequence[str]) -> bool:
    if not names:
        return True
    return Counter(names) <= Counter(item.name for pile in _piles(play) for item in pile)


def spend(play: SuperPlay, names: Sequence[str]) -> None:
    for name in names:
        found = ((pile, e) for pile in _piles(play) for e in pile if e.name == name)
        for pile, item in list(found)[:1]:
            pile.remove(item)


def share_out(play: SuperPlay, names: Sequence[str]) -> None:
    """Each goes to whoever has most room."""
    for name in names:
        able = (hero.sheet for hero in heroes(play) if len(hero.sheet.gear) < MAX_ITEMS)
        if sheet := max(able, key=lambda each: each.capacity - each.load, default=None):
            gear.stow(sheet, [gear.named(play, name)])


def _piles(play: SuperPlay) -> list[list[Item]]:
    stash = [play.state.world.safe_house.stash] if is_home(play) else []
    return [*stash, *(hero.sheet.gear for hero in heroes(play))]
