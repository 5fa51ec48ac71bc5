"""The zombies' turns."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.squad.combat import battles, odour, turns
from rules.games.squad.harm import wounds
from rules.games.squad.heroes import npcs
from rules.games.squad.model import order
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


class Advanced(Event, kind="squad.Advanced"):
    """Zombies that could reach nobody."""

    distances: dict[str, int]  # by zombie


def go_on(play: SquadPlay, battle: Battle, prey_name: str | None = None) -> list[Event]:
    """Roll for every zombie before the next survivor. If a survivor is next, skip them."""
    if survivor := order.survivor_up(play, battle):
        if prey_name:
            raise Refusal(f"{survivor.name} is next, not the zombies. Leave out target to skip.")
        return turns.pass_turn(play, battle, survivor)
    chosen = play.campaign.characters.get(prey_name or "")
    if prey_name and not chosen:
        chosen = characters.find(play, prey_name)
    if chosen and chosen not in order.present(play, battle):
        raise Refusal(f"{chosen.name} isn't alive in this fight. Name someone on the board.")
    lunged, advanced = Lunged(round=battle.round, lunges=[]), Advanced(distances={})
    smelled: list[Event] = []
    hidden: list[Event] = []
    # Asked afresh each time, since felling the next survivor brings more zombies forward.
    while isinstance(zombie := next(iter(order.up(play, battle)), None), Zombie):
        zombie.acted = True
        prey = chosen if chosen and chosen.sheet.alive else _prey(play, battle, zombie)
        if prey and _reaches(battle, zombie, prey):
            lunged.lunges.append(lunge := _lunge(play, zombie, prey))
            bite = zombie.rank if lunge.bites else None
            hidden += wounds.aftermath(play, prey, lunge.harm, bite) if lunge.harm else []
            smelled += odour.close_in(play, battle, zombie, prey)
        elif prey:
            advanced.distances[zombie.label] = zombie.distance
    after = battles.settle(play, battle)
    deaths = wounds.deaths(lunge.harm for lunge in lunged.lunges if lunge.harm)
    told = [*([lunged] if lunged.lunges else []), *([advanced] if advanced.distances else [])]
    return [*told, *smelled, *deaths, *hidden, *after]


def _reaches(battle: Battle, zombie: Zombie, prey: Survivor) -> bool:
    """It covers its Move first. One that can't move has only whoever is beside it."""
    pace = npcs.pace(battle, zombie)
    zombie.distance = max(0, zombie.distance - pace)
    return not zombie.distance and bool(pace or zombie.prey_id == prey.id)


def _prey(play: SquadPlay, battle: Battle, zombie: Zombie) -> Survivor | None:
    """Anyone awake before anyone who isn't; then its own prey; then the least crowded."""
    hunted = [each.prey_id for each in battle.zombies.values()]
    return min(
        order.present(play, battle),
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
