"""A survivor's attack."""

from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, matching, read_name
from rules.games.squad.combat import battles, board, turns
from rules.games.squad.heroes import advancement, moves, npcs
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model import order
from rules.games.squad.model.book import BOOK
from rules.games.squad.model.ladder import LADDER, Check, Throw, check, throw
from rules.games.squad.model.sheet import Stuff
from rules.games.squad.model.state import MAX_ZOMBIES, Battle, SquadPlay, Survivor, Zombie
from rules.games.squad.rolls import tasks

BARE_HANDS = "Bare hands"


class Attacked(Event, kind="squad.Attacked"):
    name: str
    target: str
    weapon: str
    headshot: bool
    openings: int
    check: Check
    damage: Throw | None = None
    wear: str | None = None
    destroyed: bool = False
    undying: bool = False  # it would have been destroyed, but for needing a special means
    severed: str | None = None


def target(battle: Battle, survivor: Survivor, name: str | None, *, headshot: bool) -> Zombie:
    """By name, or else the nearest that their die can hit."""
    zombies = list(battle.zombies.values())
    if name is None and zombies:
        return [*moves.targets(battle, survivor, headshot=headshot), *zombies][0]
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
    """One that has yet to reach them can only be attacked from afar."""
    zombie = target(battle, survivor, name, headshot=headshot)
    weapon = _weapon(survivor, weapon_name)
    moves.make(play, survivor, Move.ATTACK)
    if headshot and play.state.house_rules.headshots == "off":
        play.bar("Head shots are off. They are the headshots switch in /campaign rules.")
    die = moves.attack_die(battle, survivor, headshot=headshot)
    tasks.warn_if_hopeless(play, die, zombie.class_number, "Make an opening first, or Run")
    if not (afar or zombie.distance):
        zombie.prey_id = survivor.id

    def deed() -> list[Event]:
        blow = Attacked(
            name=survivor.name,
            target=zombie.label,
            weapon=weapon.name,
            headshot=headshot,
            openings=battle.openings,
            check=check(play.dice, die, zombie.class_number),
        )
        battle.openings = 0
        if blow.check.passed:
            _land(play, battle, zombie, weapon, blow)
        return [blow, *(_reward(play, battle, survivor, zombie.max_hp) if blow.destroyed else [])]

    return turns.play_out(play, battle, survivor, deed)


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
        part = battles.spawn(play, battle, npcs.named(BOOK.parts[blow.severed], blow.severed))
        part.prey_id, part.distance = zombie.prey_id, zombie.distance


def _reward(play: SquadPlay, battle: Battle, killer: Survivor, xp: int) -> list[Event]:
    """What won't divide goes to the killer."""
    split = play.state.house_rules.xp == "split"
    others = [each for each in order.present(play, battle) if split and each is not killer]
    share = xp // (len(others) + 1)
    return [
        advancement.grant(play, killer, xp - share * len(others)),
        *(advancement.grant(play, each, share) for each in others if share),
    ]
