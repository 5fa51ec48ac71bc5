"""The cards for hits, wounds, treatment and death. Every choice shows what it would cost."""

from bot.ui.cards import Button, Card, Menu, Option, Pings, Tone
from bot.ui.markdown import counted, dotted, escape, pips
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.rolls import save_lines, save_rulings
from cogs.games.superdead.heroes.cards.sheets import listed, power_line
from cogs.kit.boards import reusable_button
from cogs.shared.cards import actions as shared_actions
from rules.campaigns.durations import spell_minutes
from rules.core.events import Event
from rules.games.superdead.harm import death, defences, wounds
from rules.games.superdead.harm.defences import Forecast
from rules.games.superdead.harm.treatment import Treated
from rules.games.superdead.heroes.suppression import Suppressed
from rules.games.superdead.model.sheet import MAX_DISFIGUREMENTS, MAX_WOUNDS, health
from rules.games.superdead.model.state import Hero, Hit, SuperPlay


def struck(event: wounds.Struck) -> Card:
    armoured = event.choices[:-1]
    return Card(
        title=f"{escape(event.name)} is hit: {counted(event.hit.wounds, 'wound')}",
        lines=[_hit_line(event.hit), *(_risk(choice) for choice in armoured[:1])],
        tone=Tone.WARNING,
        rows=[hit_buttons(event)],
        why=["damage", *(["armour"] if armoured else []), "soak"],
        pings=Pings(members=[event.waits_for]),
    )


def hit_buttons(event: wounds.Struck, whose: str = "") -> list[Button]:
    """They need no prompt, since a hit is settled only once."""
    *armoured, bare = event.choices
    offers = [
        (
            f"{'Armour' if each.absorbed else 'Take it'}: {consequence(each)}",
            actions.WOUND_MEET,
            f",{each.defence.code}",
        )
        for each in [bare, *armoured[:1]]
    ]
    if event.can_soak or len(armoured) > 1:
        offers.append(("Soak…" if event.can_soak else "Other armour…", actions.WOUND_BRACE, ""))
    return [
        reusable_button(whose + label, action, event.hit.id + code)
        for label, action, code in offers
    ]


def bracing(hero: Hero, hit: Hit) -> Card:
    """A menu of soaks for each way to use the armour."""
    menus = [
        Menu(
            placeholder=f"With {_armour(armoured)}…" if armoured.absorbed else "Without armour…",
            action=actions.WOUND_MEET,
            args=hit.id,
            options=[
                Option(label=_soak(choice), value=choice.defence.code, note=consequence(choice))
                for choice in defences.soak_choices(hero.sheet, hit, armoured)
            ],
        )
        for armoured in defences.armour_choices(hero.sheet, hit)
    ]
    if len(menus) == 1:
        menus[0].placeholder = "Soak with…"
    return Card(
        title=f"{escape(hero.name)} faces {counted(hit.wounds, 'wound')}",
        lines=[
            *(f"⚡ {power_line(power)}" for power in hero.sheet.powers),
            "A soaked rank is gone for a day and a night's sleep.",
        ],
        rows=list(menus),
    )


def consequence(choice: Forecast) -> str:
    state = "disfigured or dead" if choice.fifth_wound else health(choice.track)
    result = f"{counted(choice.wounds, 'wound')}, {state}" if choice.wounds else "no wounds"
    return f"{result}, armour destroyed" if choice.ruins_armour else result


def wounded(event: wounds.Wounded) -> Card:
    met, name = event.met, escape(event.name)
    state = "takes a fifth wound" if met.fifth_wound else f"is {health(met.track)}"
    named = met.wounds and met.track >= wounds.WOUNDED and not met.fifth_wound
    name_it = Button(label="Name the injury", action=actions.WOUND_INJURY, args=event.hero_id)
    return Card(
        title=f"{name} {state}" if met.wounds else f"{name} takes no wounds",
        lines=[_hit_line(event.hit), *wound_lines(event)],
        tone=Tone.BAD if met.wounds else Tone.GOOD,
        rows=[[name_it]] if named else [],
        why=["damage", *(["armour"] if met.absorbed else []), *(["soak"] if met.soaked else [])],
    )


def wound_lines(event: wounds.Wounded) -> list[str]:
    met = event.met

    def wear(piece: str, die: int) -> str:
        if met.wounds:
            return "The rest gets through, and it is **destroyed**."
        return f"Durability 🎲 {die}: {'**destroyed**' if piece in event.broken else 'holds'}"

    armour = [
        f"🛡️ {escape(piece)} stops {points}. {wear(piece, die)}"
        for (piece, points), die in zip(met.absorbed, event.durability, strict=True)
    ]
    soaks = [
        f"⚡ {escape(power.name)} soaks {ranks}, and is at **+{power.rank}** of +{power.base_rank}"
        for (_, ranks), power in zip(met.soaked, event.powers, strict=True)
    ]
    track = f"Wounds +{met.wounds} {pips(min(met.track, MAX_WOUNDS), MAX_WOUNDS)}"
    return [*armour, *soaks, *([track] if met.wounds else [])]


def injured(event: wounds.Injured) -> Card:
    return Card(title=f"{escape(event.name)}'s injury: {event.injury}", lines=[f"🎲 {event.die}"])


def dying(event: death.Dying) -> Card:
    left = max(0, MAX_DISFIGUREMENTS - event.disfigurements)
    buttons = [
        Button(
            label=f"Survive, disfigured ({left} left)",
            action=actions.WOUND_DISFIGURE,
            args=event.hero_id,
        ),
        Button(label="Die", action=actions.WOUND_DIE, args=event.hero_id, style="danger"),
    ]
    return Card(
        title=f"{escape(event.name)} is at death's door",
        lines=["Their player chooses. I never will."],
        tone=Tone.BAD,
        rows=[buttons],
        why=["fifth"],
        pings=Pings(members=[event.waits_for]),
    )


def disfigured(event: death.Disfigured) -> Card:
    return Card(
        title=f"{escape(event.name)} survives: {event.disfigurement}",
        lines=[
            f"🎲 {event.die}. Disfigurements {pips(event.count, MAX_DISFIGUREMENTS)}",
            "Agree its penalty at the table, and reword it with `/character set`.",
        ],
        tone=Tone.WARNING,
        why=["fifth"],
    )


def ended(event: death.Ended) -> Card:
    name = escape(event.name)
    new_hero = reusable_button("New hero", shared_actions.CHARACTER_CREATE)
    ally = reusable_button("Play an ally", actions.ALLY_LIST)
    title, line = {
        "dead": (f"💀 {name} is dead", "The story goes on without them."),
        "turned": (f"🧟 {name} turns", "The eyes open again, and nobody is behind them."),
    }[event.end]
    return Card(
        title=title,
        lines=[line],
        tone=Tone.BAD,
        rows=[[new_hero, *[ally] * event.ally_free]] if event.was_hero else [],
    )


def treated(event: Treated) -> Card:
    passed, patient, saved = event.passed, escape(event.patient), event.saved
    if event.lingering:
        title = f"{patient} is patched up{'' if passed else ', roughly'}"
        lingers = f"{escape(event.lingering.name)} lingers {spell_minutes(event.minutes)}"
        after = f"Wounds cleared. {lingers}."
    else:
        title = (
            f"{patient} is healed"
            if passed
            else f"{event.care.capitalize()} doesn't help {patient}"
        )
        cleared = (
            "Wounds and lingering injuries cleared."
            if event.care == "medicine"
            else "That is seen to."
        )
        after = cleared if passed else "Nothing changes."
    rolled = [f"{escape(saved.name or '')}, {event.care}:", *save_lines(saved)] if saved else []
    return Card(
        title=title,
        lines=[*rolled, after],
        tone=Tone.GOOD if passed else Tone.WARNING,
        why=["treat", *(save_rulings(saved) if saved else [])],
    )


def suppressed(event: Suppressed) -> Card:
    state = (
        "incapacitated"
        if event.incapacitated
        else "suppressed"
        if event.steps
        else "themself again"
    )
    return Card(
        title=f"{escape(event.name)} is {state}",
        lines=[f"⚡ {power_line(power)}" for power in event.powers],
        tone=Tone.BAD if event.steps else Tone.GOOD,
        why=["suppress"],
    )


def _hit_line(hit: Hit) -> str:
    damage = None if hit.damage is None else f"**{hit.damage}** damage"
    return dotted(escape(hit.source), hit.harm, damage, counted(hit.wounds, "wound"))


def _risk(choice: Forecast) -> str:
    risk = "Soak the rest, or it is destroyed." if choice.ruins_armour else "It breaks on a 1."
    return f"🛡️ {listed([_armour(choice)])} can stop {sum(n for _, n in choice.absorbed)}. {risk}"


def _armour(choice: Forecast) -> str:
    return " and ".join(name for name, _ in choice.absorbed)


def _soak(choice: Forecast) -> str:
    return ", ".join(f"{name} −{ranks}" for name, ranks in choice.soaked) or "No soak"


def status(play: SuperPlay, hit_id: str) -> list[Event]:
    return [wounds.struck(play, play.state.hits[hit_id])] if hit_id in play.state.hits else []


def statuses_for(play: SuperPlay, hero_id: str) -> list[Event]:
    """What each choice would cost depends on the sheet."""
    return [wounds.struck(play, hit) for hit in play.state.hits.values() if hit.hero_id == hero_id]
