"""Each event of a phase, as its result's Dice button shows it: a line or two, with its dice."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import counted, dotted, escape
from cogs.games.superdead.combat.cards.board import FEET, in_feet
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.rolls import against, causes, power_dice
from cogs.games.superdead.heroes.cards.sheets import listed
from cogs.kit.boards import reusable_button
from cogs.kit.dice_lines import dice_line
from rules.games.superdead.combat import hordes
from rules.games.superdead.combat.battlefield import arrivals, events
from rules.games.superdead.combat.lone_attacks import LoneAttack
from rules.games.superdead.combat.rounds.attacks import THRESHOLDS
from rules.games.superdead.harm.damage import FoeHarmed
from rules.games.superdead.rolls.difficulty import Difficulty

_DAMAGE_LINE = 120
MOVES = {
    "advance": "advances",
    "charge": "rushes in",
    "withdraw": "withdraws",
    "sprint": "sprints away",
    "cover": "takes cover",
    "suppress": "lays down suppressive fire",
}
GROUP_MOVES = {"advance": "advance", "charge": "rush in"}
STATES = {
    "netted": "is caught in the net",
    "delayed": "is held up for an exchange by the obstacle",
    "weaker": "is weakened",
    "unconscious": "is out cold",
    "engulfed": "disappears under the horde",
    "spared": "is dragged clear",
    "wild": "goes wide",
    "gone": "left the fight",
    "escaped": "gets away",
    "fled": "breaks and runs",
    "surrendered": "gives up",
    "devoured": "is devoured",
    "risen": "rises to turn on the living",
    "unleashed": "loses hold of a power",
}
_FLIGHTS = {
    "escape": ("🏃 A clean getaway", Tone.GOOD),
    "spotted": ("👁️ Spotted on the way out", Tone.WARNING),
    "run into": ("🧟 Straight into them", Tone.BAD),
}


def began(event: events.Began) -> Card:
    return Card(lines=[f"__{event.heading}__"])


def moved(event: events.Moved) -> Card:
    line = f"**{escape(event.name)}** {(GROUP_MOVES if event.several else MOVES)[event.move]}"
    line += f" on {escape(event.toward)}" if event.toward else ""
    if event.feet is not None:
        line += f": now {in_feet(event.feet)}"
    elif event.band:
        line += f": now {FEET[event.band]}"
    return Card(lines=[line], why=["fire" if event.gun else "move"])


def walked(event: events.Walked) -> Card:
    return Card(
        lines=[f"{counted(event.rounds, 'round')} pass, with nobody in range."], why=["move"]
    )


def attacked(event: events.Attacked) -> Card:
    who = f"**{escape(event.name)}**, {escape(event.arm)}"
    who += f" at {listed(event.targets, 100)}" if event.targets else ""
    result = ("hit" if event.hit else "miss") if event.targets or not event.used else None
    rolled = None
    if event.saved:
        rolled = f"🎲 {against(event.saved.save)}{_causes(event.saved.difficulty)}"
    elif event.used:
        rolled = ", ".join(power_dice(event.used.roll)) + _causes(event.used.difficulty)
    left = None if event.rounds_left is None else f"{counted(event.rounds_left, 'round')} left"
    damage = event.damage and f"Damage {dice_line(event.damage, _DAMAGE_LINE)}"
    dealt = None if event.dealt is None else f"Damage **{event.dealt}**"
    roll = event.saved or event.used
    maybe = f"the GM may count: {', '.join(roll.reminders)}" if roll and roll.reminders else None
    details = filter(None, [dotted(rolled, left, maybe), damage or dealt])
    lines = [f"{who}: **{result}**" if result else who, *(f"↳ {detail}" for detail in details)]
    return Card(lines=lines, why=["attack", "stack"])


def foe_harmed(event: FoeHarmed) -> Card:
    numbers = "" if event.wounds is None else f", with {counted(event.wounds, 'wound')}"
    state = "unharmed" if event.condition == "healthy" else event.condition
    return Card(lines=[f"{escape(event.name)} is **{state}**{numbers}."], why=["npc"])


def zombies_hit(event: events.ZombiesHit) -> Card:
    left = None if event.left is None else f"{event.left} left"
    needs = f" (it takes {THRESHOLDS[event.kills_by]})" if event.kills_by in THRESHOLDS else ""
    result = f"**{event.killed} destroyed**" if event.killed else f"none falls{needs}"
    pops = f"💥 {event.popped} burst" if event.popped else None
    return Card(lines=[dotted(f"🧟 {escape(event.name)}: {result}", pops, left)], why=["kill"])


def tested(event: events.Tried) -> Card:
    dice = ", then ".join(against(each.save) for each in event.saves)
    rolled = (
        f"{str(event.saves[0].attribute).title()} 🎲 {dice}{_causes(event.saves[0].difficulty)}"
        if dice
        else None
    )
    ruling = {
        "nerve": "fire",
        "advance": "fire",
        "net": "suppress",
        "run": "horde",
        "morale": "morale",
    }[event.purpose]
    return Card(lines=[dotted(f"**{escape(event.name)}** {event.outcome}", rolled)], why=[ruling])


def lunged(event: events.Lunged) -> Card:
    each = ", ".join(f"{count} at {escape(name)}" for name, count in event.counts.items())
    return Card(lines=[f"🧟 **They lunge:** {each}"], why=["lunge"])


def dodged(event: events.Dodged) -> Card:
    name, save, roller = escape(event.name), event.save, "zombie " if event.by_zombie else ""
    helpless = "helpless" if event.helpless else None
    rolled = f"{roller}🎲 {against(save)}{_causes(event.difficulty)}" if save else helpless
    if event.armour:
        breaks = ", and it breaks" if event.durability == 1 else ""
        wear = f" (🎲 {event.durability}{breaks})" if event.durability else ""
        result = f"is saved by {escape(event.armour)}{wear}"
    elif not event.bitten:
        result = "dodges the spray" if event.popper else "dodges"
    else:
        return Card(lines=[dotted(f"🩸 **{name} is bitten**", rolled)], why=["bite"])
    return Card(lines=[dotted(f"{name} {result}", rolled)])


def duelled(event: events.Duelled) -> Card:
    sides = [
        escape(n) + ("" if t is None else f" ({t})")
        for n, t in zip(event.names, event.totals, strict=True)
    ]
    result = f"**{escape(event.winner)}** wins" if event.winner else "a tie"
    return Card(lines=[f"⚡ {' against '.join(sides)}: {result}"], why=["duel"])


def became(event: events.Became) -> Card:
    detail = f": {escape(event.detail)}" if event.detail else ""
    return Card(lines=[f"**{escape(event.name)}** {STATES[event.state]}{detail}."])


def contested(event: events.Contested) -> Card:
    deeds = ("escapes", "can't get away") if event.fleeing else ("succeeds", "fails")
    against_whom = f" against {listed(event.against, 100)}" if event.against else ""
    power = f" with {escape(event.power)}"
    lines = [f"**{escape(event.name)} {deeds[not event.succeeded]}**{power}{against_whom}"]
    if event.sides:
        needs = event.needs or (3 if event.fleeing else 4)
        lines.append(f"🎲 {' '.join(map(str, event.dice))} on d{event.sides}s, needing {needs}+")
    if event.stakes_dice:
        lines.append(
            "Stakes 🎲 "
            + " ".join(f"**{face}**" if face < 4 else str(face) for face in event.stakes_dice)
        )
    elif event.succeeded and not event.fleeing:
        lines.append(f"The stakes rise to **{event.stakes}d6**.")
    return Card(lines=lines, why=["showdown"])


def lone_attack(event: LoneAttack) -> Card:
    attack, card = event.attacked, attacked(event.attacked)
    outcome = "hits" if attack.hit else "misses"
    at = f" at {listed(attack.targets, 100)}" if attack.targets else ""
    lines = [f"{escape(attack.arm)}{at}", *(line.removeprefix("↳ ") for line in card.lines[1:])]
    if (dealt := attack.damage.total if attack.damage else attack.dealt) is not None:
        outcome += f" for {dealt}"
        verdict = {
            True: "It is destroyed.",
            False: "It keeps coming.",
            None: f"That is {counted(event.wounds, 'wound')}.",
        }
        lines = [*lines, "💥 It bursts." if event.popped else verdict[event.kills]]
    why = [*card.why, "damage" if event.kills is None else "kill"]
    return Card(
        title=f"{escape(attack.name)} {outcome}",
        lines=lines,
        why=why,
        tone=Tone.GOOD if attack.hit else Tone.WARNING,
    )


def arrived(event: arrivals.Arrived) -> Card:
    groups = [counted(count, "zombie") if count else "a horde" for count in event.groups]
    feet = " (90 ft)" * all(event.groups)  # a horde goes by bands
    lines = [f"{', then '.join(groups).capitalize()}, at close range{feet}."]
    buttons = [
        reusable_button("GM: Fight", actions.ZOMBIE_FIGHT, style="danger"),
        reusable_button("GM: Flee", actions.ZOMBIE_FLEE, style="danger"),
    ]
    if event.mid_fight:
        return Card(
            title="🧟 The zombies are here", lines=[*lines, "They join at the next movement phase."]
        )
    return Card(title="🧟 The zombies are here", lines=lines, rows=[buttons])


def horde_seen(_event: arrivals.HordeSeen) -> Card:
    return Card(
        title="A horde", lines=["There are too many to count."], tone=Tone.BAD, why=["horde"]
    )


def crushed(event: events.Crushed) -> Card:
    left = [] if event.left is None else [f"{event.left} left." if event.left else "None are left."]
    return Card(
        title=f"A {event.thing} crushes {counted(event.killed, 'zombie')}",
        lines=[dice_line(event.rolled), *left],
        tone=Tone.GOOD,
        why=["horde"],
    )


def deterred(event: events.Deterred) -> Card:
    how = {
        "block": f"Blocked for {counted(event.rounds, 'round')}",
        "trap": "Trapped",
        "lure": "Lured away",
    }
    return Card(
        title=f"{how[event.how]}: {listed(event.names, 150)}", tone=Tone.GOOD, why=["horde"]
    )


def fled(event: hordes.Fled) -> Card:
    title, tone = _FLIGHTS[event.outcome]
    return Card(title=title, tone=tone, why=["flee"])


def flee_rolled(event: hordes.FleeRolled) -> Card:
    lines = (
        [dice_line(event.rolled)] if event.rolled else ["Nothing was coming, so there was no roll."]
    )
    lines += [f"+1 for {modifier}" for modifier in event.modifiers]
    if event.rolled and event.modifiers:
        lines.append(f"Total **{event.rolled.total + len(event.modifiers)}**")
    card = Card(title=f"Fleeing: {event.outcome}", lines=lines, tone=Tone.SECRET)
    if event.horde is None:
        return card
    confirm = Button(
        label="They are in it",
        action=actions.FIGHT_CLOSE_IN,
        args=",".join(event.horde),
        style="danger",
    )
    return card.but(
        status="It is a horde, so it stays at close range unless you confirm.", rows=[[confirm]]
    )


def _causes(difficulty: Difficulty) -> str:
    named = difficulty.named_by_gm or causes(difficulty)
    return f" ({named})" if named else ""
