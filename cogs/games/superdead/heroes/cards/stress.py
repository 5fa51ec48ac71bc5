"""The cards for stress, flaws and bonds."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import counted, escape, pips
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.rolls import against, save_lines, save_rulings
from cogs.games.superdead.heroes.cards.sheets import listed
from cogs.kit.boards import reusable_button
from rules.games.superdead.heroes import bonds, flaws
from rules.games.superdead.heroes.stress import Relieved, Strained, Stressed, StressOwed
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.state import Hero

_SHOWN_SAVES = 5


def strained(event: Strained) -> Card:
    verb = "takes" if event.points > 0 else "sheds"
    return Card(title=f"{escape(event.name)} {verb} {abs(event.points)} stress")


def stressed(event: Stressed) -> Card:
    lines = [f"Stress +{event.points} {pips(event.stress)}"]
    if len(event.saves) > _SHOWN_SAVES:
        faces = " ".join(str(save.die) for save in event.saves)
        lines.append(f"Courage 🎲 {faces} vs {event.saves[0].score}")
    else:
        lines += [
            f"Courage 🎲 {against(save)}: {'holds' if save.passed else 'fails'}"
            for save in event.saves
        ]
    if event.cracked:
        lines.append(f"💥 **{escape(event.name)} cracks.**" if event.saves else "Already cracked.")
    tone = Tone.BAD if event.cracked and event.saves else Tone.PLAIN
    return Card(lines=lines, tone=tone, why=["stress"])


def stress_owed(event: StressOwed) -> Card:
    saves = counted(event.saves, "courage save")
    line = f"Costs **{event.points} stress** and {saves}. No sheet was changed."
    return Card(lines=[line], why=["stress"])


def relieved(event: Relieved) -> Card:
    lines = [f"Stress {event.before} → {pips(event.stress)}"]
    if event.uncracked:
        lines.append("**No longer cracked.**")
    if event.restored:
        lines.append(f"Back under control: {listed(event.restored)}")
    return Card(lines=lines, why=["stress"])


def indulged(event: flaws.Indulged) -> Card:
    return Card(title=escape(f"{event.name} gives in: {event.flaw}"), why=["flaw"])


def resisted(event: flaws.Resisted) -> Card:
    passed = event.saved.save.passed
    return Card(
        title=escape(f"{event.saved.name} {'holds out' if passed else 'gives in'}: {event.flaw}"),
        lines=save_lines(event.saved),
        tone=Tone.GOOD if passed else Tone.BAD,
        why=["flaw", *save_rulings(event.saved)],
    )


def bonded(event: bonds.Bonded) -> Card:
    return Card(
        title=escape(f"{event.name} has a bond with {event.bond.name}"),
        lines=[escape(event.bond.story)],
        why=["bond"],
    )


def bond_list(hero: Hero) -> Card:
    lines = [
        f"**{escape(bond.name)}**{' (lost)' if bond.lost else ''}: {escape(bond.story) or 'untold'}"
        for bond in hero.sheet.bonds
    ]
    return Card(title=f"{escape(hero.name)}'s bonds", lines=lines or ["None. Try `/stress bond`."])


def bond_prompted(event: bonds.BondPrompted) -> Card:
    write = reusable_button("Write it", actions.BOND_ASK, event.hero_id, event.die)
    return Card(
        title=f"A bond for {escape(event.name)}",
        lines=[f"🎲 {event.die}: {BOOK.bonds[event.die - 1]}. Who are they?"],
        rows=[[write]],
    )


def grief_pending(event: bonds.GriefPending) -> Card:
    confirm = Button(
        label=f"They know: {bonds.GRIEF_STRESS} stress", action=actions.BOND_GRIEVE, args=event.key
    )
    return Card(
        title=f"Bonded to {escape(event.lost)}",
        lines=[
            listed(event.mourners),
            "Confirm once they all know, or use `/stress grieve` for one at a time.",
        ],
        tone=Tone.SECRET,
        rows=[[confirm]],
    )


def grieved(event: bonds.Grieved) -> Card:
    return Card(title=f"{escape(event.lost)} is gone", tone=Tone.BAD, why=["bond"])


def mourning(event: bonds.Mourning) -> Card:
    return Card(title=f"{escape(event.name)} grieves")
