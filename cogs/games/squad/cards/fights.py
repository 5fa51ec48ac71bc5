"""The cards for each turn of a fight."""

from bot.ui.cards import Card, Tone
from bot.ui.markdown import counted, dotted, escape
from cogs.games.squad.cards import actions
from cogs.games.squad.cards.lines import against, hit_points, stopped, thrown, treatments
from cogs.kit.sentences import times
from rules.games.squad.combat import attacks, battles, odour, turns, zombie_turns

_TOLD_WITH_DICE = 2  # lunges. More are told a line a survivor


def appeared(event: battles.Appeared) -> Card:
    many = f" ×{event.count}" if event.count > 1 else ""
    return Card(
        title=f"Here they come: {escape(event.name)}{many}",
        lines=[f"Still {event.distance} away."] if event.distance else [],
        tone=Tone.WARNING,
    )


def startled(event: battles.Startled) -> Card:
    how = "is ready for it" if event.alertness.passed else "is **surprised**, and loses a turn"
    return Card(
        lines=[f"{escape(event.name)} {how}", f"↳ {against(event.alertness)}"], why=["surprise"]
    )


def joined(event: battles.Joined) -> Card:
    wits = event.alertness
    surprise = [f"↳ {'Alert' if wits.passed else '**Surprised**'}: {against(wits)}"] if wits else []
    return Card(
        lines=[f"**{escape(event.name)}**: initiative {thrown(event.initiative)}", *surprise],
        why=["order", *(["surprise"] if wits else [])],
    )


def left(event: battles.Left) -> Card:
    return Card(title=f"{escape(event.name)} is out of the fight")


def ended(event: battles.Ended) -> Card:
    rounds = counted(event.rounds, "round")
    return Card(
        title="The fight is over",
        lines=[f"It lasted {rounds}."],
        tone=Tone.SPENT,
        rows=[*treatments(event.treatments, actions.PATCH_UP)],
    )


def attacked(event: attacks.Attacked) -> Card:
    hit = event.check.passed
    verb = "destroys" if event.destroyed else "hits" if hit else "misses"
    lines = [
        f"{'Head shot, a die lower:' if event.headshot else 'Survival'} {against(event.check)}"
    ]
    if event.openings:
        lines.append(f"The opening made it {counted(event.openings, 'die', 'dice')} higher.")
    if event.damage:
        lines.append(f"{escape(event.weapon)} {thrown(event.damage)} damage")
        lines += [] if event.destroyed else [f"It is {event.wear or 'unmarked'}."]
    if event.undying:
        lines.append("**That should have finished it.** It will take something else.")
    if event.severed:
        lines.append(f"A **{event.severed.lower()}** drops, and keeps fighting.")
    rulings = {"headshot": event.headshot, "means": event.undying, "parts": event.severed}
    return Card(
        title=escape(f"{event.name} {verb} {event.target}"),
        lines=lines,
        tone=Tone.GOOD if hit else Tone.PLAIN,
        why=["attack", *(key for key, applies in rulings.items() if applies)],
    )


def smelled(event: odour.Smelled) -> Card:
    name, roll = escape(event.name), f"Health {against(event.check)}"
    if event.check.passed:
        return Card(lines=[f"{name} stomachs the stench: {roll}"], why=["odour"])
    title = f"{name} gags on the stench and loses {'their next' if event.next_turn else 'the'} turn"
    return Card(title=title, lines=[roll], tone=Tone.BAD, why=["odour"])


def passed(event: turns.Passed) -> Card:
    return Card(title=f"{escape(event.name)} makes no attack", tone=Tone.SPENT)


def opened(event: turns.Opened) -> Card:
    return Card(
        title=f"{escape(event.name)} makes an opening",
        lines=[f"The next attack, by anyone, is {counted(event.steps, 'die', 'dice')} higher."],
        why=["opening"],
    )


def fell_back(event: turns.FellBack) -> Card:
    lines = [f"{escape(name)} is **{left}** away" for name, left in event.distances.items()]
    return Card(title=f"{escape(event.name)} falls back", lines=lines, why=["move"])


def escaped(event: turns.Escaped) -> Card:
    how = f" in {event.vehicle}" if event.vehicle else ""
    return Card(
        title=escape(f"{event.name} gets away{how}"),
        lines=[f"Health {against(event.chase)}"] if event.chase else [],
        tone=Tone.GOOD,
        why=["run"],
    )


def run_down(event: turns.RunDown) -> Card:
    return Card(
        title=escape(f"{event.name} can't shake off {event.zombie}"),
        lines=[f"Health {against(event.chase)}"],
        tone=Tone.BAD,
        why=["run"],
    )


def advanced(event: zombie_turns.Advanced) -> Card:
    lines = [
        f"{escape(name)} " + (f"is **{left}** away" if left else "can't get at anyone")
        for name, left in event.distances.items()
    ]
    return Card(title="Out of reach, for now", lines=lines, why=["move"])


def lunged(event: zombie_turns.Lunged) -> Card:
    harms = [lunge.harm for lunge in event.lunges if lunge.harm and lunge.harm.lost]
    last = {harm.victim.name: harm.victim for harm in harms}
    totals = [f"**{escape(name)}** is at {hit_points(left)}" for name, left in last.items()]
    died = any(harm.victim.condition == "dead" for harm in harms)
    card = Card(
        title=f"Round {event.round}: the zombies attack",
        lines=[line for lunge in event.lunges for line in _lunge(lunge)],
        status="\n".join(totals),
        tone=Tone.BAD if harms else Tone.PLAIN,
        why=["zombie", *(["bite", "wounds"] if harms else []), *(["rising"] if died else [])],
    )
    if len(event.lunges) <= _TOLD_WITH_DICE:
        return card
    by_prey: dict[str, list[zombie_turns.Lunge]] = {}
    for lunge in event.lunges:
        by_prey.setdefault(lunge.prey, []).append(lunge)
    lines = [f"**{escape(name)}** {_ordeal(lunges)}" for name, lunges in by_prey.items()]
    return card.but(lines=lines, status="", details=card.lines)


def _ordeal(lunges: list[zombie_turns.Lunge]) -> str:
    """All that one survivor went through."""
    if not (harms := [each.harm for each in lunges if each.harm]):
        return f"is missed{times(lunges)}"
    hurt = [each for each in lunges if each.harm and each.harm.lost]
    ways = {"**bitten**": [e for e in hurt if e.bites], "slammed": [e for e in hurt if not e.bites]}
    how = " and ".join([f"{way}{times(blows)}" for way, blows in ways.items() if blows])
    lost = sum(harm.lost for harm in harms)
    return dotted(
        f"is {how} for **{lost}**" if lost else f"is hit{times(harms)}, to no effect",
        *(f"**{escape(harm.wrecked)} is wrecked**" for harm in harms if harm.wrecked),
        hit_points(harms[-1].victim),
    )


def _lunge(lunge: zombie_turns.Lunge) -> list[str]:
    zombie, prey, aim = escape(lunge.zombie), escape(lunge.prey), f"↳ {against(lunge.check)}"
    if not (lunge.damage and lunge.harm):
        return [f"{zombie} misses {prey}", aim]
    verb, lost = "bites" if lunge.bites else "slams", lunge.harm.lost
    return [
        f"{zombie} **{verb}** {prey}" + (f" for **{lost}**" if lost else ", to no effect"),
        dotted(aim, f"damage {thrown(lunge.damage)}"),
        *(f"↳ {line}" for line in stopped(lunge.harm)),
    ]
