"""The zombies' turns."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.squad.combat import attacks, battles, board
from rules.games.squad.harm import wounds
from rules.games.squad.heroes import npcs
from rules.games.squad.model.ladder import LADDER, Check, Throw, check, throw
from rules.games.squad.model.state import Battle, SquadPlay, Survivor, Zombie

_TO_HIT = 4


class Lunge(Model):
    zombie: str
    prey: str
    bites: bool
    check: Check
    damage: Throw | None = None
    harm: wounds.Harm | None = None


class Lunged(Event, kind="squad.Lunged"):
    round: int
    lunges: list[Lunge]


def go_on(play: SquadPlay, battle: Battle, prey_name: str | None = None) -> list[Event]:
    """Roll for every zombie before the next survivor. If a survivor is next, skip them."""
    if survivor := board.survivor_up(play, battle):
        if prey_name:
            raise Refusal(f"{survivor.name} is next, not the zombies. Leave out target to skip.")
        return attacks.pass_turn(play, battle, survivor)
    chosen = characters.find(play, prey_name) if prey_name else None
    if chosen and chosen not in board.present(play, battle):
        raise Refusal(f"{chosen.name} isn't alive in this fight. Name someone on the board.")
    lunged = Lunged(round=battle.round, lunges=[])
    hidden: list[Event] = []
    # Asked afresh each time, since felling the next survivor brings more zombies forward.
    while isinstance(zombie := next(iter(board.up(play, battle)), None), Zombie):
        zombie.acted = True
        if prey := chosen if chosen and chosen.sheet.alive else _prey(play, battle, zombie):
            lunged.lunges.append(lunge := _lunge(play, zombie, prey))
            bite = zombie.rank if lunge.bites else None
            hidden += wounds.aftermath(play, prey, lunge.harm, bite) if lunge.harm else []
    after = battles.settle(play, battle)
    deaths = wounds.deaths(lunge.harm for lunge in lunged.lunges if lunge.harm)
    return [*([lunged] if lunged.lunges else []), *deaths, *hidden, *after]


def _prey(play: SquadPlay, battle: Battle, zombie: Zombie) -> Survivor | None:
    """Anyone awake before anyone who isn't; then its own prey; then the least crowded."""
    hunted = [each.prey_id for each in battle.zombies.values()]
    return min(
        board.present(play, battle),
        key=lambda each: (each.sheet.hp <= 0, each.id != zombie.prey_id, hunted.count(each.id)),
        default=None,
    )


def _lunge(play: SquadPlay, zombie: Zombie, prey: Survivor) -> Lunge:
    charge = None if zombie.charged and zombie.bite else zombie.charge
    zombie.prey_id, zombie.charged = prey.id, True
    damage_die = charge or zombie.bite or LADDER[0]
    aim = charge or npcs.grip(zombie) or zombie.charge or damage_die
    lunge = Lunge(
        zombie=zombie.label, prey=prey.name, bites=not charge, check=check(play.dice, aim, _TO_HIT)
    )
    if lunge.check.passed:
        lunge.damage = throw(play.dice, damage_die)
        lunge.harm = wounds.suffer(play, prey, lunge.damage.face)
    return lunge
