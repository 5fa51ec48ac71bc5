"""What a survivor can do with a turn."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, matching, read_name
from rules.core.refusal import Refusal
from rules.games.squad.combat import battles, board
from rules.games.squad.harm import wounds
from rules.games.squad.heroes import advancement, npcs
from rules.games.squad.heroes.survivors import able
from rules.games.squad.model.book import BOOK
from rules.games.squad.model.ladder import LADDER, Check, Throw, check, step, throw
from rules.games.squad.model.sheet import Stuff
from rules.games.squad.model.state import MAX_ZOMBIES, Battle, Fighter, SquadPlay, Survivor, Zombie
from rules.games.squad.rolls import tasks

BARE_HANDS = "Bare hands"
_MOVE = 4
_SWIM = 2


class Attacked(Event, kind="squad.Attacked"):
    name: str
    target: str
    weapon: str
    headshot: bool
    check: Check
    damage: Throw | None = None
    wear: str | None = None
    destroyed: bool = False
    undying: bool = False  # it would have been destroyed, but for needing a special means
    severed: str | None = None


class Smelled(Event, kind="squad.Smelled"):
    name: str
    check: Check


class Passed(Event, kind="squad.Passed"):
    name: str


class Escaped(Event, kind="squad.Escaped"):
    name: str
    vehicle: str | None


def whose_turn(play: SquadPlay, battle: Battle) -> Survivor:
    """For the board's buttons, which act for whoever is next."""
    if (survivor := board.survivor_up(play, battle)) is None:
        raise Refusal("No survivor is next. A GM moves the fight on with /squad next.")
    return able(play, characters.claim(play, survivor))


def target(battle: Battle, survivor: Survivor, name: str | None) -> Zombie:
    """By name, or else the first that is on them, or else the first of all."""
    zombies = list(battle.zombies.values())
    if name is None and zombies:
        return max(zombies, key=lambda zombie: zombie.prey_id == survivor.id)
    return battle.zombies.get(name or "") or choose(
        name or "", zombies, "zombie", lambda z: z.label
    )


def attack(
    play: SquadPlay,
    battle: Battle,
    survivor: Survivor,
    name: str | None = None,
    weapon_name: str | None = None,
    *,
    headshot: bool = False,
    afar: bool = False,
) -> list[Event]:
    zombie, weapon = target(battle, survivor, name), _weapon(survivor, weapon_name)
    fighter = battles.spend_turn(play, battle, survivor)
    if headshot and play.state.house_rules.headshots == "off":
        play.bar("Head shots are off. They are the headshots switch in /campaign rules.")
    die = step(survivor.sheet.survival, -headshot)
    tasks.warn_if_hopeless(play, die, zombie.class_number)
    if not afar:
        zombie.prey_id = survivor.id
    smelled = _smell(play, battle, survivor, fighter)
    if smelled and not smelled.check.passed:
        return [smelled, *battles.settle(play, battle)]
    blow = Attacked(
        name=survivor.name,
        target=zombie.label,
        weapon=weapon.name,
        headshot=headshot,
        check=check(play.dice, die, zombie.class_number),
    )
    if blow.check.passed:
        _land(play, battle, zombie, weapon, blow)
    earned = _reward(play, battle, survivor, zombie.max_hp) if blow.destroyed else []
    return [blow, *filter(None, [smelled]), *earned, *battles.settle(play, battle)]


def pass_turn(play: SquadPlay, battle: Battle, survivor: Survivor) -> list[Event]:
    battles.spend_turn(play, battle, survivor)
    return [Passed(name=survivor.name), *battles.settle(play, battle)]


def run(play: SquadPlay, battle: Battle, survivor: Survivor) -> list[Event]:
    battles.spend_turn(play, battle, survivor)
    vehicle, pace = play.state.vehicle_of(survivor.id), _SWIM if battle.in_water else _MOVE
    getaway = vehicle.name if vehicle and not vehicle.wrecked else None
    for zombie in () if getaway else battle.zombies.values():
        if npcs.move(zombie, in_water=battle.in_water) >= pace:
            play.bar(f"{survivor.name} can't outpace {zombie.label}. Fight it, or find a vehicle.")
            break
    battles.withdraw(play, battle, survivor.id)
    return [Escaped(name=survivor.name, vehicle=getaway), *battles.settle(play, battle)]


def treat(play: SquadPlay, healer: Survivor, patient: Survivor, kit: str | None) -> list[Event]:
    """In a fight it takes the healer's turn."""
    battle = play.state.battle_with(healer.id)
    if play.state.battle_with(patient.id) is not battle:
        play.bar(
            f"A fight keeps {healer.name} from {patient.name}. Both must be in it, or neither."
        )
    if battle:
        battles.spend_turn(play, battle, healer)
    return [wounds.heal(play, healer, patient, kit), *battles.settle_around(play, healer)]


def _weapon(survivor: Survivor, name: str | None) -> Stuff:
    """Anything that isn't Stuff deals a d4, and counts as what it is called: holy water, say."""
    if name is None and (best := survivor.sheet.best("weapon")):
        return best
    held = [item for item in survivor.sheet.stuff if item.kind == "weapon"]
    if name and matching(name, held, lambda item: item.name):
        return choose(name, held, "weapon", lambda item: item.name)
    name = read_name(name or BARE_HANDS, "weapon")
    return Stuff(name=name, kind="weapon", die=LADDER[0])


def _is_made_of(weapon: Stuff, means: str) -> bool:
    """A name counts by its last words, so a fire axe isn't fire."""
    named = f" {fold(weapon.name)}".endswith(f" {fold(means)}")
    return named or bool(matching(means, [weapon.deals or ""]))


def _smell(play: SquadPlay, battle: Battle, survivor: Survivor, fighter: Fighter) -> Smelled | None:
    beside = (each for each in battle.zombies.values() if each.prey_id == survivor.id)
    stenches = [each.class_number for each in beside if "disgusting odour" in each.powers]
    if fighter.smelled or not stenches:
        return None
    fighter.smelled = True
    return Smelled(name=survivor.name, check=check(play.dice, survivor.sheet.health, max(stenches)))


def _land(play: SquadPlay, battle: Battle, zombie: Zombie, weapon: Stuff, blow: Attacked) -> None:
    blow.damage = None if blow.headshot else throw(play.dice, weapon.die)
    left = zombie.hp - blow.damage.face if blow.damage else 0
    means = zombie.killed_by or play.state.killed_by
    deadly = means is None or _is_made_of(weapon, means)
    blow.destroyed, blow.undying = left <= 0 and deadly, left <= 0 and not deadly
    zombie.hp = max(1, left)
    blow.wear = board.wear(zombie)
    if blow.destroyed:
        del battle.zombies[zombie.id]
    if "independent body parts" not in zombie.powers or len(battle.zombies) >= MAX_ZOMBIES:
        return
    if blow.headshot and blow.destroyed:
        blow.severed = "Severed head"
    elif blow.damage and blow.damage.face == weapon.die and not blow.destroyed:
        blow.severed = "Severed limb"
    if blow.severed:
        battles.spawn(play, battle, npcs.named(BOOK.parts[blow.severed], blow.severed))


def _reward(play: SquadPlay, battle: Battle, killer: Survivor, xp: int) -> list[Event]:
    """What won't divide goes to the killer."""
    split = play.state.house_rules.xp == "split"
    others = [each for each in board.present(play, battle) if split and each is not killer]
    share = xp // (len(others) + 1)
    return [
        advancement.grant(play, killer, xp - share * len(others)),
        *(advancement.grant(play, each, share) for each in others if share),
    ]
