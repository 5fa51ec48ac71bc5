"""Damage, then armour, then soak, then the wound track. Each choice is the player's."""

import re

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import read_list
from rules.core.refusal import Refusal
from rules.games.superdead.harm import defences
from rules.games.superdead.harm.death import Dying
from rules.games.superdead.harm.defences import Defence, Forecast
from rules.games.superdead.heroes import drawbacks
from rules.games.superdead.heroes.powers import find_power
from rules.games.superdead.heroes.stress import take_stress
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.model.items import Harm
from rules.games.superdead.model.sheet import MAX_RANK, MAX_WOUNDS, Power, Sheet, Soak
from rules.games.superdead.model.state import Hero, Hit, SuperPlay

DAMAGE_A_WOUND = 5
WOUNDED = 3
MAX_WAITING_HITS = 20
_RANKS = re.compile(r"(?P<name>.*?)(?:[\s:+]+(?P<ranks>[0-9]{1,2}))?")


class Struck(Event, kind="superdead.Struck"):
    """A hit that waits for its player."""

    name: str
    waits_for: int
    hit: Hit
    choices: list[Forecast]
    can_soak: bool


class Wounded(Event, kind="superdead.Wounded"):
    hero_id: str
    name: str
    hit: Hit
    met: Forecast
    durability: list[int]  # a die for each piece of armour used
    broken: list[str]
    powers: list[Power]  # those that soaked


class Injured(Event, kind="superdead.Injured"):
    name: str
    die: int
    injury: str


def wounds_from(damage: int, house_rules: HouseRules) -> int:
    if house_rules.wound_rounding == "up":
        return -(-damage // DAMAGE_A_WOUND)
    return damage // DAMAGE_A_WOUND


def new_hit(
    play: SuperPlay,
    hero: Hero,
    source: str,
    harm: Harm | None,
    *,
    damage: int | None = None,
    wounds: int = 0,
    step: str | None = None,
    arm: str = "",
) -> Hit:
    key = play.new_id()
    wounds = wounds if damage is None else wounds_from(damage, play.state.house_rules)
    return Hit(
        id=key,
        hero_id=hero.id,
        channel_id=play.channel_id,
        source=source,
        harm=harm,
        damage=damage,
        wounds=wounds and wounds + drawbacks.extra_wounds(hero.sheet, harm, f"{source} {arm}"),
        step=step or key,
    )


def has_a_choice(hero: Hero, hit: Hit) -> bool:
    soak = any(power.rank for power in hero.sheet.powers)
    return bool(hit.wounds and (soak or defences.usable_armour(hero.sheet, hit.harm)))


def strike(play: SuperPlay, hero: Hero, hit: Hit) -> list[Event]:
    _check_brink(play, hero, hit)
    if not has_a_choice(hero, hit):
        return land(play, hero, hit, Defence())
    if len(waiting_for(play, hero)) >= MAX_WAITING_HITS:
        raise Refusal(f"{hero.name} has {MAX_WAITING_HITS} hits waiting. Settle those first.")
    play.state.hits[hit.id] = hit
    return [struck(play, hit, quiet=False)]


def struck(play: SuperPlay, hit: Hit, *, quiet: bool = True) -> Struck:
    hero = characters.by_id(play, hit.hero_id)
    return Struck(
        subject=f"state/hits/{hit.id}",
        quiet=quiet,
        channel_id=hit.channel_id,
        name=hero.name,
        waits_for=hero.borrower_id or hero.owner_id,
        hit=hit,
        choices=defences.armour_choices(hero.sheet, hit),
        can_soak=any(power.rank for power in hero.sheet.powers),
    )


def waiting_for(play: SuperPlay, hero: Hero) -> list[Hit]:
    return [hit for hit in play.state.hits.values() if hit.hero_id == hero.id]


def facing(play: SuperPlay, hit_id: str) -> tuple[Hero, Hit]:
    """A waiting hit, for someone who may decide on it."""
    if hit_id not in play.state.hits:
        raise Refusal("That hit has been settled. See the sheet with /character show.")
    hit = play.state.hits[hit_id]
    return characters.acting_id(play, hit.hero_id), hit


def meet(play: SuperPlay, hero: Hero, hit: Hit, defence: Defence) -> list[Event]:
    """The result replaces the hit's card."""
    _check_brink(play, hero, hit)
    del play.state.hits[hit.id]
    wounded, *rest = land(play, hero, hit, defence)
    wounded.subject, wounded.quiet = f"state/hits/{hit.id}", True
    return [wounded, *rest, *(_next_grave_hit(play, hero, hit) if hit.grave else [])]


def set_aside(play: SuperPlay, hero: Hero, hit: Hit) -> list[Event]:
    """A fight goes on without a hit that may be a fifth wound. Several are asked about in turn."""
    asked = any(other.grave for other in waiting_for(play, hero))
    hit.in_fight, hit.grave = False, True
    return [] if asked else [struck(play, hit, quiet=False)]


def _next_grave_hit(play: SuperPlay, hero: Hero, met: Hit) -> list[Event]:
    for hit in waiting_for(play, hero):
        if hit.grave and hero.sheet.dying and hit.step == met.step:
            del play.state.hits[hit.id]  # it can do no more harm
        elif hit.grave:
            return [struck(play, hit, quiet=False)]
    return []


def longest_waiting(play: SuperPlay, hero: Hero) -> Hit:
    if not (waiting := waiting_for(play, hero)):
        raise Refusal(f"No hit is waiting for {hero.name}. Record one with /damage first.")
    return waiting[0]


def soak(play: SuperPlay, hero: Hero, split: str, *, armour: bool) -> list[Event]:
    hit = longest_waiting(play, hero)
    return meet(play, hero, hit, _read_defence(hero, hit, split, armour=armour))


def _read_defence(hero: Hero, hit: Hit, split: str, *, armour: bool) -> Defence:
    """Read a split such as "Lightning 2, Blink"."""
    sheet = hero.sheet
    soak = [0] * len(sheet.powers)
    for part in read_list(split):
        typed = _RANKS.fullmatch(part)
        power = find_power(hero, typed["name"] if typed else part)
        place = sheet.powers.index(power)
        soak[place] += int((typed and typed["ranks"]) or 1)
        if soak[place] > power.rank:
            raise Refusal(f"{power.name} has only {power.rank} to soak with. Take less from it.")
    defence = Defence(armour=defences.usable_armour(sheet, hit.harm) if armour else [], soak=soak)
    if (needed := sum(defences.forecast(sheet, hit, defence).defence.soak)) < sum(soak):
        raise Refusal(f"Only {needed} of those ranks would be needed. Soak with fewer.")
    return defence


def land(play: SuperPlay, hero: Hero, hit: Hit, defence: Defence) -> list[Event]:
    sheet = hero.sheet
    met = defences.forecast(sheet, hit, defence)
    pieces = [sheet.gear[place] for place in met.defence.armour]
    durability = [play.dice.roll(piece.durability) for piece in pieces]
    if play.state.fight_with(hero.id):
        for piece, (_, points) in zip(pieces, met.absorbed, strict=True):
            piece.absorbed += points
    broken = [
        piece for piece, die in zip(pieces, durability, strict=True) if die == 1 or met.wounds
    ]
    sheet.gear = [item for item in sheet.gear if not any(item is piece for piece in broken)]
    soaking = [pair for pair in zip(sheet.powers, met.defence.soak, strict=False) if pair[1]]
    for power, ranks in soaking:
        lose_ranks(power, ranks, play.state.time)
    sheet.wounds = min(met.track, MAX_WOUNDS)
    events: list[Event] = [
        Wounded(
            channel_id=hit.channel_id,
            hero_id=hero.id,
            name=hero.name,
            hit=hit,
            met=met,
            durability=durability,
            broken=[piece.name for piece in broken],
            powers=[power.model_copy(deep=True) for power, _ in soaking],
        )
    ]
    if met.wounds and "cut" in sheet.needs:
        events.append(take_stress(play, hero, 1))
    # Hits that land together bring one choice between them, however far they overflow.
    if met.fifth_wound and not sheet.dying and play.state.brinks.get(hero.id) != hit.step:
        sheet.dying, play.state.brinks[hero.id] = True, hit.step
        events.append(Dying.of(hero, hit.channel_id))
    return events


def _check_brink(play: SuperPlay, hero: Hero, hit: Hit) -> None:
    """A separate hit must not slip in free behind a choice that is still open."""
    if hero.sheet.dying and play.state.brinks.get(hero.id) != hit.step:
        raise Refusal(f"{hero.name} is at death's door. Settle that first, from /character show.")


def lose_ranks(power: Power, ranks: int, now: int) -> None:
    soak = Soak(ranks=ranks, at=now, emptied=ranks >= power.rank)
    power.soaks = [*power.soaks, soak][-MAX_RANK:]


def has_unnamed_injury(sheet: Sheet) -> bool:
    return sheet.wounds >= WOUNDED and not (sheet.injury or sheet.dying or sheet.end)


def name_injury(play: SuperPlay, hero: Hero) -> list[Event]:
    if hero.sheet.wounds < WOUNDED:
        raise Refusal(f"{hero.name} is no longer wounded, so there is no injury to name.")
    die = play.dice.roll(len(BOOK.injuries))
    hero.sheet.injury = BOOK.injuries[die - 1]
    return [Injured(name=hero.name, die=die, injury=hero.sheet.injury)]
