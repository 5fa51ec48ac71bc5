"""Who is in a fight, where they stand, and who is against whom."""

from collections.abc import Iterable

from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.superdead.model import people
from rules.games.superdead.model.fight import Extra, Fight, Fighter
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.ranges import FARTHEST, IMMEDIATE, USUAL_FEET, band_at
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.rolls.conditions import Act


def fight_here(play: SuperPlay) -> Fight:
    if play.channel_id not in play.state.fights:
        raise Refusal(
            "There is no fight here. " + play.ask_a_gm("A GM starts one with /combat start.")
        )
    return play.state.fights[play.channel_id]


def by_id(play: SuperPlay, fight_id: str) -> Fight:
    for fight in play.state.fights.values():
        if fight.id == fight_id:
            return fight
    raise Refusal("That fight is over.")


def body(play: SuperPlay, fighter: Fighter) -> Hero:
    if not isinstance(fighter, Extra):
        return play.campaign.characters[fighter.id]
    assert fighter.npc is not None, "plain zombies have no sheet"
    return people.as_person(play, fighter.id, fighter.name, fighter.npc)


def sheet_of(play: SuperPlay, fighter: Fighter) -> Sheet | None:
    if isinstance(fighter, Extra):
        return fighter.npc.sheet if fighter.npc else None
    return play.campaign.characters[fighter.id].sheet


def is_screened(play: SuperPlay, fighter: Fighter) -> bool:
    if not isinstance(fighter, Extra):
        return False
    return not (
        fighter.npc and fighter.side != "foe" and fighter.npc.player_id in play.campaign.players
    )


def name_of(play: SuperPlay, fighter: Fighter) -> str:
    if not isinstance(fighter, Extra):
        return play.campaign.characters[fighter.id].name
    if not fighter.is_horde:
        return fighter.name
    return "The horde" if fighter.name == "Shamblers" else f"The horde ({fighter.name})"


def condition(extra: Extra) -> str:
    """In words, since their numbers are the GM's."""
    if extra.kind or extra.npc is None:
        return "" if extra.standing else "destroyed"
    return extra.npc.condition


def find(play: SuperPlay, fight: Fight, name: str) -> Fighter:
    """By the id that a menu or autocomplete gives, or by name. Only a GM finds hidden foes."""
    known = [*fight.fighters, *(fight.hidden.values() if play.by_gm else [])]
    for fighter in known:
        if fighter.id == name:
            return fighter
    return choose(name, known, "fighter", lambda fighter: name_of(play, fighter))


def on_the_brink(play: SuperPlay, hero: Hero) -> bool:
    hits = play.state.hits.values()
    return hero.sheet.dying or any(hit.grave and hit.hero_id == hero.id for hit in hits)


def feet(one: Fighter, other: Fighter) -> int:
    """A horde's chase goes by bands, and everything else by position."""
    for horde, person in ((one, other), (other, one)):
        if isinstance(horde, Extra) and person.id in horde.ranges:
            return USUAL_FEET[horde.ranges[person.id]]
    return abs(one.at - other.at)


def distance(one: Fighter, other: Fighter) -> Band:
    return band_at(feet(one, other))


def put_at(mover: Fighter, other: Fighter, gap: int) -> None:
    """On the side that they are on. From one spot, the party goes one way and foes the other."""
    behind = mover.at < other.at or (mover.at == other.at and mover.team == "party")
    mover.at = max(-FARTHEST, min(other.at + (-gap if behind else gap), FARTHEST))


class Ground:
    """A fight as it stands at one moment. Take another after anyone has moved or fallen."""

    def __init__(self, play: SuperPlay, fight: Fight) -> None:
        self.play, self.fight = play, fight
        heroes = (play.campaign.characters[key] for key in fight.heroes)
        # One who faces a fifth wound is left be until they choose.
        self.heroes = [
            fight.heroes[hero.id]
            for hero in heroes
            if not (hero.away or hero.retired or hero.sheet.end or on_the_brink(play, hero))
        ]
        self.extras = [each for each in fight.extras if each.standing]
        self.everyone: list[Fighter] = [*self.heroes, *self.extras]
        self.zombies = [each for each in self.extras if each.kind]
        self.hordes = [each for each in self.zombies if each.is_horde]
        self.people = [each for each in self.everyone if each.camp != "zombies"]
        self.party = [each for each in self.people if each.camp == "party" and not _yields(each)]
        self.played = [each for each in self.party if not is_screened(play, each)]
        self._feuding = {
            key for each in self.party if each.rivals for key in (each.id, *each.rivals)
        }
        self._enemies: dict[object, tuple[list[Fighter], list[Fighter]]] = {}
        self._odds: dict[object, int] = {}

    @property
    def contested(self) -> bool:
        return any(self.enemies(each) for each in self.party)

    def can(self, fighter: Fighter, act: Act) -> bool:
        if isinstance(fighter, Extra) and (fighter.npc is None or fighter.surrendered):
            return not (fighter.netted or fighter.surrendered) or act in ("save", "dodge")
        return conditions.obstacle(self.play, body(self.play, fighter), act) is None

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        """The nearest first."""
        return self._against(fighter)[0]

    def engaged(self, fighter: Fighter) -> list[Fighter]:
        return self._against(fighter)[1]

    def outnumbering(self, fighter: Fighter) -> int:
        """Those engaged with the fighter, against all of their side who are engaged with those."""
        if (key := self._standpoint(fighter)) not in self._odds:
            against = self.engaged(fighter)
            friends = (each for enemy in against for each in self.engaged(enemy))
            beside = {each.id: each for each in friends if not self._hostile(fighter, each)}
            theirs, ours = self._strength(against), max(1, self._strength(beside.values()))
            self._odds[key] = (
                4 if theirs >= 5 * ours else 2 if theirs >= 3 * ours else theirs > ours
            )
        return int(self._odds[key])

    def beyond_the_party(self, gap: int) -> int:
        """The position so far ahead of all of them, or with a negative gap, behind."""
        places = [each.at for each in self.party if not each.turncoat] or [0]
        return max(-FARTHEST, min((max(places) if gap >= 0 else min(places)) + gap, FARTHEST))

    def fall_back(self, fighter: Fighter, gain: int) -> int | None:
        """Move them away from the nearest enemy. Returns how far off that one then is."""
        nearest = next((each for each in self.enemies(fighter) if not each.is_horde), None)
        if nearest is None:
            return None
        put_at(fighter, nearest, feet(fighter, nearest) + gain)
        return feet(fighter, nearest)

    def _strength(self, fighters: Iterable[Fighter]) -> int:
        def fights(each: Fighter) -> bool:
            sheet = sheet_of(self.play, each)
            idle = isinstance(each, Extra) and (each.surrendered or each.side == "bystander")
            return not (idle or each.netted or (sheet and sheet.incapacitated))

        return sum(each.heads for each in fighters if fights(each))

    def _against(self, fighter: Fighter) -> tuple[list[Fighter], list[Fighter]]:
        if (key := self._standpoint(fighter)) not in self._enemies:
            hostile = (each for each in self.everyone if self._hostile(fighter, each))
            gaps = sorted(
                ((feet(fighter, each), each) for each in hostile), key=lambda pair: pair[0]
            )
            near = [each for gap, each in gaps if gap <= IMMEDIATE]
            self._enemies[key] = [each for _, each in gaps], near
        return self._enemies[key]

    def _standpoint(self, fighter: Fighter) -> object:
        """Those who share one have the same enemies, which keeps a crowd cheap."""
        if fighter.is_horde or fighter.id in self._feuding:
            return fighter.id
        chase = tuple(horde.ranges.get(fighter.id) for horde in self.hordes)
        return fighter.team, _yields(fighter), fighter.at, chase

    @staticmethod
    def _hostile(one: Fighter, other: Fighter) -> bool:
        if one.team == other.team:
            return other.id in one.rivals or one.id in other.rivals
        return "zombies" in (one.camp, other.camp) or not (_yields(one) or _yields(other))


def keep_hordes_in_bands(play: SuperPlay, fight: Fight) -> None:
    """A group that becomes a horde takes up bands, and one that thins out takes a position."""
    ground = Ground(play, fight)
    for group in ground.zombies:
        if group.is_horde:
            new = {e.id: distance(group, e) for e in ground.people if e.id not in group.ranges}
            if new:
                group.ranges = {**group.ranges, **new}
        elif group.ranges:
            gaps = [(feet(group, each), each) for each in ground.party]
            group.ranges = {}
            if gaps:
                nearest, person = min(gaps, key=lambda pair: pair[0])
                put_at(group, person, nearest)
            for gap, person in gaps:
                if band_at(gap) != distance(group, person):
                    put_at(person, group, gap)


def _yields(fighter: Fighter) -> bool:
    return isinstance(fighter, Extra) and fighter.surrendered
