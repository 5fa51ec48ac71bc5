"""Super Showdowns: supers pass the turn between them while the stakes rise."""

from collections.abc import Sequence

from rules.campaigns import characters, timers
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.dice import roll
from rules.games.superdead.combat import blows, duels, phases, roster
from rules.games.superdead.combat.battlefield import arrivals, board, positions, report, waiting
from rules.games.superdead.combat.battlefield.events import Contested
from rules.games.superdead.combat.battlefield.noise import Inbound, Wave, is_dark, send_for
from rules.games.superdead.harm import wounds
from rules.games.superdead.heroes.powers import SURGE_STRESS, find_power
from rules.games.superdead.heroes.stress import take_stress
from rules.games.superdead.model.fight import Fight, Fighter, Foe, Showdown
from rules.games.superdead.model.state import SuperPlay

# Dice and their sides, by rank from +1.
LADDER = ((2, 4), (2, 6), (2, 8), (3, 8), (3, 10))
TO_ACT, TO_FLEE = 4, 3
FIRST_WAVE_AT = 6


def start(play: SuperPlay, foes: list[Foe], first: str | None) -> list[Event]:
    if not foes or not all(foe.is_super and not foe.kind for foe in foes):
        raise Refusal(
            "A showdown is against supers. Give an NPC powers with /gm npc, then name them."
        )
    if arrivals.waiting(play) and play.channel_id not in play.state.fights:
        raise Refusal("Zombies are here, so it is an ordinary fight. Use /combat start or flee.")
    fight = roster.begin(play)
    fight.phase, fight.showdown = "showdown", Showdown()
    roster.enlist(play, fight, foes)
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
    hero, hidden = positions.body(play, fighter), isinstance(fighter, Foe)
    roller = play.behind_the_screen() if hidden else play
    paid = [take_stress(roller, hero, SURGE_STRESS[surge])] if surge else []
    showdown.stakes += contested.succeeded and not fleeing
    contested.stakes = showdown.stakes
    if not (contested.succeeded or fleeing):
        contested.stakes_dice = play.dice.pool(showdown.stakes, 6)
    if hidden:
        report.note_secretly(fight, [contested, *paid])
        contested, paid = (
            contested.model_copy(update={"sides": None, "dice": [], "low_under": 0}),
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
        events += roster.dismiss(play, fight, fighter)
    elif taken:
        events += blows.wound(play, fight, fighter, "The stakes", None, play.new_id(), count=taken)
    return _after_turn(play, fight, events)


def pass_turn(play: SuperPlay, fight: Fight, name: str, serial: int | None = None) -> list[Event]:
    """After a success the actor picks, and after a failure the GM, who may always step in."""
    showdown = _under_way(fight, serial)
    if not play.by_gm:
        if showdown.turn or showdown.picker not in fight.heroes:
            raise Refusal("It isn't yours to pass on. Wait for your turn, or for the GM to pick.")
        characters.acting_id(play, showdown.picker)
    chosen = positions.find(play, fight, name)
    able = [*positions.active(play, fight), *positions.standing(fight)]
    allowed = showdown.named or [each.id for each in able if each.id != showdown.picker]
    if chosen not in able or not (play.by_gm or chosen.id in allowed):
        raise Refusal("Pick someone else who is still in it, from those that the action named.")
    serial = fight.serial
    events = [event for key in fight.heroes for event in waiting.leave_hits_waiting(play, key)]
    showdown.turn, showdown.picker, showdown.named = chosen.id, None, []
    fight.serial += 1
    return phases.conclude(play, fight, events, serial)


def _roll(
    play: SuperPlay, fighter: Fighter, name: str | None, surge: int, target: int
) -> Contested:
    hero = positions.body(play, fighter)
    power = find_power(hero, name) if name else duels.power_for(play, fighter)
    if power and power.soaked_dry:
        play.bar(f"{hero.name} soaked {power.name} down to +0. Use another power.")
    rung = max(0, min((power.rank if power else 0) - 1, len(LADDER) - 1))
    count, faces = LADDER[rung if play.state.house_rules.showdown_dice == "ladder" else -1]
    dice = (play.secret_dice if isinstance(fighter, Foe) else play.dice).pool(count + surge, faces)
    low_under = hero.sheet.stress if hero.sheet.cracked else 0
    return Contested(
        name=hero.name,
        power=power.name if power else "sheer nerve",
        sides=faces,
        dice=dice,
        low_under=low_under,
        succeeded=sum(face >= target for face in dice) > sum(face < low_under for face in dice),
    )


def _draw_zombies(play: SuperPlay, stakes: int) -> list[Event]:
    if stakes < FIRST_WAVE_AT or stakes % 2:
        return []
    rolled = roll(play.secret_dice, "2d8")
    wave = Wave(count=rolled.total, minutes=play.secret_dice.roll(10))
    return send_for(
        play, Inbound(noise="The showdown", night=is_dark(play), rolled=rolled, waves=[wave])
    )


def _after_turn(play: SuperPlay, fight: Fight, events: list[Event]) -> list[Event]:
    if not (positions.standing(fight) and positions.present(play, fight)):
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
    able = [*positions.active(play, fight), *positions.standing(fight)]
    fighter = next((each for each in able if each.id == showdown.turn), None)
    if fighter is None:
        raise Refusal("It is nobody's turn yet. Someone has to pick who goes next.")
    if isinstance(fighter, Foe) and not play.by_gm:
        raise Refusal(f"It is {fighter.name}'s turn, which the GM plays.")
    if not isinstance(fighter, Foe):
        hero = characters.acting_id(play, fighter.id)
        if wounds.waiting_for(play, hero):
            raise Refusal(f"{hero.name} has a hit to meet first. Use its buttons, or /power soak.")
    return showdown, fighter
