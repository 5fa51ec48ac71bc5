"""Super Showdowns: supers pass the turn between them while the stakes rise."""

from collections.abc import Sequence

from rules.campaigns import timers
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.dice import roll
from rules.games.superdead.combat import muster, roster
from rules.games.superdead.combat.battlefield import arrivals, board, positions, report, waiting
from rules.games.superdead.combat.battlefield.events import Contested
from rules.games.superdead.combat.battlefield.noise import Inbound, Wave, send_for
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import blows, duels, phases
from rules.games.superdead.harm import wounds
from rules.games.superdead.heroes import drawbacks
from rules.games.superdead.heroes.powers import SURGE_STRESS, find_power
from rules.games.superdead.heroes.stress import take_stress
from rules.games.superdead.model import people
from rules.games.superdead.model.clock import is_dark
from rules.games.superdead.model.fight import Extra, Fight, Fighter, Showdown
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import Hero, SuperPlay

# Dice and their sides, by rank from +1.
LADDER = ((2, 4), (2, 6), (2, 8), (3, 8), (3, 10))
TO_ACT, TO_FLEE = 4, 3
FIRST_WAVE_AT = 6
NOISE = "The showdown"


def start(play: SuperPlay, foes: list[Extra], first: str | None) -> list[Event]:
    if len(foes) > muster.MAX_FOES:
        raise Refusal(f"A showdown holds {muster.MAX_FOES} foes. Name fewer.")
    if not foes or not all(foe.is_super and not foe.kind for foe in foes):
        raise Refusal(
            "A showdown is against supers. Give an NPC powers with /gm npc, then name them."
        )
    if arrivals.waiting(play) and play.channel_id not in play.state.fights:
        raise Refusal("Zombies are here, so it is an ordinary fight. Use /combat start or flee.")
    fight = roster.begin(play)
    fight.phase, fight.showdown = "showdown", Showdown()
    for foe in foes:
        roster.enlist(play, fight, foe, "foe")
    if first:
        fight.showdown.turn = positions.find(play, fight, first).id
    return roster.opened(play, fight, [])


def act(
    play: SuperPlay,
    fight: Fight,
    power_name: str | None,
    *,
    surge: int = 0,
    against: Sequence[str] = (),
    fleeing: bool = False,
    serial: int | None = None,
) -> list[Event]:
    showdown, fighter = _whose_turn(play, fight, serial)
    named = [positions.find(play, fight, name) for name in against]
    if any(each.id in fight.hidden for each in named):
        raise Refusal("They are hidden. Reveal them first, with /combat reveal.")
    contested = _roll(play, fighter, power_name, surge, TO_FLEE if fleeing else TO_ACT)
    contested.fleeing, contested.against = (
        fleeing,
        [positions.name_of(play, each) for each in named],
    )
    hero, hidden = positions.body(play, fighter), positions.is_screened(play, fighter)
    paid = [take_stress(play, hero, SURGE_STRESS[surge])] if surge else []
    showdown.stakes += contested.succeeded and not fleeing
    contested.stakes = showdown.stakes
    if not (contested.succeeded or fleeing):
        contested.stakes_dice = play.dice.pool(showdown.stakes, 6)
    if hidden:
        report.note_secretly(fight, [contested, *paid])
        contested, paid = (
            contested.model_copy(update={"sides": None, "dice": [], "needs": None}),
            [],
        )
    events = report.note(fight, [contested, *paid])

    passes_on = contested.succeeded and not fleeing
    showdown.turn, showdown.picker = None, fighter.id if passes_on else None
    showdown.named = [each.id for each in named if passes_on and each is not fighter]
    taken = int(fleeing) + sum(face < TO_ACT for face in contested.stakes_dice)
    if passes_on:
        events += _draw_zombies(play, showdown.stakes)
    elif contested.succeeded:
        events += waiting.dismiss(play, fight, fighter)
    elif taken:
        hit = wounds.new_hit(play, hero, "The stakes", None, wounds=taken)
        events += blows.wound(play, fight, fighter, hit)
    return _after_turn(play, fight, events)


def pass_turn(play: SuperPlay, fight: Fight, name: str, serial: int | None = None) -> list[Event]:
    """After a success the actor picks, and after a failure the GM, who may always step in."""
    showdown = _under_way(fight, serial)
    if not play.by_gm:
        played = [each.id for each in Ground(play, fight).played]
        if showdown.turn or showdown.picker is None or showdown.picker not in played:
            raise Refusal(
                "It isn't yours to pass on. "
                + play.ask_a_gm("Wait for your turn, or for the GM to pick.")
            )
        people.acting_id(play, showdown.picker)
    chosen = positions.find(play, fight, name)
    able = _able(play, fight)
    allowed = showdown.named or [each.id for each in able if each.id != showdown.picker]
    if chosen not in able or not (play.by_gm or chosen.id in allowed):
        raise Refusal("Pick someone else who is still in it, from those that the action named.")
    serial = fight.serial
    events = [event for key in fight.heroes for event in waiting.leave_hits_waiting(play, key)]
    showdown.turn, showdown.picker, showdown.named = chosen.id, None, []
    fight.serial += 1
    return phases.conclude(play, fight, events, serial)


def terms(play: SuperPlay, hero: Hero, power: Power | None, target: int) -> tuple[int, int, int]:
    """How many dice, their sides, and what one must show. A die's top face always succeeds."""
    rung = max(0, min((power.rank if power else 0) - 1, len(LADDER) - 1))
    count, faces = LADDER[rung if play.state.house_rules.showdown_dice == "ladder" else -1]
    return count, faces, min(target + hero.sheet.cracked, faces)


def _roll(
    play: SuperPlay, fighter: Fighter, name: str | None, surge: int, target: int
) -> Contested:
    hero = positions.body(play, fighter)
    power = find_power(hero, name) if name else duels.power_for(play, fighter)
    if power and (reason := drawbacks.obstacle(play, hero, power)):
        play.bar(reason)
    if power and hero.sheet.drawback(drawbacks.LINKED):
        power.used = True
    count, faces, needs = terms(play, hero, power, target)
    dice = people.roller(play, hero).dice.pool(count + surge, faces)
    return Contested(
        name=hero.name,
        power=power.name if power else "sheer nerve",
        sides=faces,
        dice=dice,
        needs=needs,
        succeeded=max(dice) >= needs,
    )


def _draw_zombies(play: SuperPlay, stakes: int) -> list[Event]:
    if stakes < FIRST_WAVE_AT or stakes % 2:
        return []
    rolled = roll(play.secret_dice, "2d8")
    wave = Wave(count=rolled.total, minutes=play.secret_dice.roll(10))
    return send_for(play, Inbound(noise=NOISE, night=is_dark(play), rolled=rolled, waves=[wave]))


def _after_turn(play: SuperPlay, fight: Fight, events: list[Event]) -> list[Event]:
    if not Ground(play, fight).contested:
        return [*events, *roster.end(play, fight)]
    serial = fight.serial
    events = phases.conclude(play, fight, [*events, *timers.beat(play)], serial)
    return [*events, board.screened(play, fight)] if play.by_gm else events


def _under_way(fight: Fight, serial: int | None) -> Showdown:
    if fight.showdown is None:
        raise Refusal("This is an ordinary fight now. Use its board, or /combat show.")
    if serial not in (None, fight.serial):
        raise Refusal("That board is from an earlier turn. Use the latest, or /combat show.")
    return fight.showdown


def _whose_turn(play: SuperPlay, fight: Fight, serial: int | None) -> tuple[Showdown, Fighter]:
    showdown = _under_way(fight, serial)
    able = _able(play, fight)
    fighter = next((each for each in able if each.id == showdown.turn), None)
    if fighter is None:
        raise Refusal("It is nobody's turn yet. Someone has to pick who goes next.")
    if positions.is_screened(play, fighter) and not play.by_gm:
        raise Refusal(f"It is {positions.name_of(play, fighter)}'s turn, which the GM plays.")
    if not positions.is_screened(play, fighter):
        hero = people.acting_id(play, fighter.id)
        if wounds.waiting_for(play, hero):
            raise Refusal(f"{hero.name} has a hit to meet first. Use its buttons, or /power soak.")
    return showdown, fighter


def _able(play: SuperPlay, fight: Fight) -> list[Fighter]:
    ground = Ground(play, fight)
    return [each for each in ground.everyone if ground.can(each, "save")]
