"""Questions about who is in a fight, and where."""

from rules.campaigns import characters
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.superdead.model.fight import Fight, Fighter, Foe
from rules.games.superdead.model.items import BANDS, Band
from rules.games.superdead.model.sheet import Sheet, health
from rules.games.superdead.model.state import Hero, SuperPlay

_NOBODYS = 0


def fight_here(play: SuperPlay) -> Fight:
    if play.channel_id not in play.state.fights:
        raise Refusal("There is no fight here. A GM starts one with /combat start.")
    return play.state.fights[play.channel_id]


def by_id(play: SuperPlay, fight_id: str) -> Fight:
    for fight in play.state.fights.values():
        if fight.id == fight_id:
            return fight
    raise Refusal("That fight is over.")


def body(play: SuperPlay, fighter: Fighter) -> Hero:
    """The sheet behind a fighter, dressed as a hero so that the same rules roll for both."""
    if not isinstance(fighter, Foe):
        return play.campaign.characters[fighter.id]
    assert fighter.npc is not None, "plain zombies have no sheet"
    return play.game.new_character(fighter.id, fighter.name, _NOBODYS, fighter.npc.sheet)


def sheet_of(play: SuperPlay, fighter: Fighter) -> Sheet | None:
    if isinstance(fighter, Foe):
        return fighter.npc.sheet if fighter.npc else None
    return play.campaign.characters[fighter.id].sheet


def name_of(play: SuperPlay, fighter: Fighter) -> str:
    if not isinstance(fighter, Foe):
        return play.campaign.characters[fighter.id].name
    if not fighter.is_horde:
        return fighter.name
    return "The horde" if fighter.name == "Shamblers" else f"The horde ({fighter.name})"


def present(play: SuperPlay, fight: Fight) -> list[Fighter]:
    """The heroes who can be attacked. One who faces a fifth wound is left be until they choose."""
    heroes = (hero for hero in characters.on_stage(play) if not on_the_brink(play, hero))
    return [fight.heroes[hero.id] for hero in heroes if hero.id in fight.heroes]


def on_the_brink(play: SuperPlay, hero: Hero) -> bool:
    hits = play.state.hits.values()
    return hero.sheet.dying or any(hit.grave and hit.hero_id == hero.id for hit in hits)


def active(play: SuperPlay, fight: Fight) -> list[Fighter]:
    return [each for each in present(play, fight) if not body(play, each).sheet.incapacitated]


def standing(fight: Fight) -> list[Foe]:
    return [foe for foe in fight.foes.values() if foe.standing]


def hordes(fight: Fight) -> list[Foe]:
    return [foe for foe in standing(fight) if foe.is_horde]


def enemies(play: SuperPlay, fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The nearest first."""
    others = present(play, fight) if isinstance(fighter, Foe) else standing(fight)
    return sorted(others, key=lambda other: BANDS.index(distance(fighter, other)))


def distance(one: Fighter, other: Fighter) -> Band:
    if isinstance(one, Foe):
        return one.range_to(other.id)
    return other.range_to(one.id) if isinstance(other, Foe) else "immediate"


def set_distance(one: Fighter, other: Fighter, band: Band) -> None:
    foe, hero = (one, other) if isinstance(one, Foe) else (other, one)
    assert isinstance(foe, Foe)
    foe.ranges[hero.id] = band


def shifted(band: Band, steps: int) -> Band:
    return BANDS[max(0, min(BANDS.index(band) + steps, len(BANDS) - 1))]


def engaged(play: SuperPlay, fight: Fight, fighter: Fighter) -> list[Fighter]:
    return [
        each for each in enemies(play, fight, fighter) if distance(fighter, each) == "immediate"
    ]


def outnumbering(play: SuperPlay, fight: Fight, fighter: Fighter) -> int:
    """Those engaged with the fighter, against everyone who is engaged with those."""
    against = engaged(play, fight, fighter)
    beside = {ally.id: ally for each in against for ally in engaged(play, fight, each)}
    theirs, ours = sum(map(_heads, against)), max(1, sum(map(_heads, beside.values())))
    return 4 if theirs >= 5 * ours else 2 if theirs >= 3 * ours else 1 if theirs > ours else 0


def condition(foe: Foe) -> str:
    """In words, since a foe's numbers are the GM's."""
    if foe.kind:
        return "" if foe.standing else "destroyed"
    if not foe.standing:
        return "incapacitated" if foe.count else "down"
    return health(foe.wounds)


def find(play: SuperPlay, fight: Fight, name: str) -> Fighter:
    """By the id that a menu or autocomplete gives, or by name. Only a GM finds hidden foes."""
    known = [
        *fight.heroes.values(),
        *fight.foes.values(),
        *(fight.hidden.values() if play.by_gm else []),
    ]
    for fighter in known:
        if fighter.id == name:
            return fighter
    return choose(name, known, "fighter", lambda fighter: name_of(play, fighter))


def _heads(fighter: Fighter) -> int:
    return fighter.count if isinstance(fighter, Foe) else 1
