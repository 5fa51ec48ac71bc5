"""The private cards for raising and improving minions, and for a Hivemind's hosts."""

from bot.ui.cards import Button, Card, Menu, Option, Rows
from bot.ui.controls import Form, Question
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions, offers
from cogs.games.undead.cards.sheets import pack_line
from cogs.games.undead.cards.tray_picks import tag
from rules.core.parsing import NAME_LENGTH, NOTE_LENGTH
from rules.games.undead.heroes import hivemind, minions
from rules.games.undead.model.book import BOOK
from rules.games.undead.model.sheet import MAX_HOSTS, Pack
from rules.games.undead.model.state import Awakened, UndeadPlay

_RANKED = Question("Its actions, best first", "smash, horrify, skulk", required=False)
_SHIFTS: dict[hivemind.Shift, tuple[str, str]] = {
    "spawn": ("Spawn…", "A new host, for a stress"),
    "take": ("Take a victim…", "A host's kill becomes another"),
    "mastermind": ("Mastermind…", "Wear a slain adventurer"),
    "rampage": ("Rampage", "Melt every host into one pool of dice"),
}


def overview(_play: UndeadPlay, who: Awakened) -> Card:
    sheet = who.sheet
    ways = [("Raise a pack…", "raise", False), ("Raise one for this phase…", "conjure", True)]
    new = [
        Button(label=label, action=actions.OFFER, args=f"{step},{who.id}")
        for label, step, temporary in ways
        if minions.can_raise(sheet, temporary=temporary)
    ]
    held = [
        Button(label=f"{pack.name}…", action=actions.OFFER, args=f"pack,{who.id},{body}")
        for body, pack in enumerate(sheet.packs, 1)
    ]
    return Card(
        title=f"{escape(who.name)}'s minions",
        lines=[*map(pack_line, sheet.packs)],
        status=_purse(who),
        rows=[*offers.in_rows(new), *offers.in_rows(held, 3)],
        why=["minions"],
    )


def pack_card(play: UndeadPlay, who: Awakened, body: int) -> Card:
    sheet = who.sheet
    if body > len(sheet.packs):
        return overview(play, who)
    pack = sheet.packs[body - 1]
    whose, stands = f"{who.id},{tag(pack.name)}", pack in sheet.standing
    upgrades = [
        Option(label=each.title(), value=each, note=BOOK.upgrades[each])
        for each in (minions.upgrades_for(play, sheet, pack) if stands else [])
    ]
    menu = Menu(
        placeholder="An upgrade…", action=actions.DO, args=f"upgrade,{whose}", options=upgrades
    )
    buttons = [Button(label="Let it go", action=actions.DO, args=f"dismiss,{whose}")]
    if stands and minions.can_reshape(pack):
        args = f"reshape,{who.id},{body}"
        buttons.insert(0, Button(label="Reshape…", action=actions.OFFER, args=args))
    if stands and minions.can_hearten(sheet, pack):
        buttons.insert(0, Button(label="Give morale", action=actions.DO, args=f"morale,{whose}"))
    rows: Rows = [menu, buttons] if upgrades else [buttons]
    return Card(title=escape(pack.name), lines=[pack_line(pack)], status=_purse(who), rows=rows)


def raising(who: Awakened, *, temporary: bool) -> Form:
    step = "conjure" if temporary else "minions"
    questions = [Question("The pack's name", length=NAME_LENGTH), _RANKED]
    return Form("A new pack", actions.DO, questions, f"{step},{who.id}")


def reshaping(play: UndeadPlay, who: Awakened, body: int) -> Card | Form:
    if body > len(who.sheet.packs):
        return overview(play, who)
    pack = who.sheet.packs[body - 1]
    question = Question(_RANKED.label, answer=_ranked(pack))
    return Form(pack.name, actions.DO, [question], f"reshape,{who.id},{tag(pack.name)}")


def hive(_play: UndeadPlay, who: Awakened) -> Card:
    shifts = hivemind.shifts(who)
    buttons = [
        Button(
            label=_SHIFTS[each][0],
            action=actions.DO if each == "rampage" else actions.OFFER,
            args=f"{each},{who.id}",
        )
        for each in shifts
    ]
    return Card(
        title=f"{escape(who.name)}, in {who.sheet.form} form",
        lines=[
            *map(pack_line, who.sheet.standing),
            *(f"**{each.title()}**: {_SHIFTS[each][1]}" for each in shifts),
        ],
        rows=offers.in_rows(buttons, 2),
        why=["hivemind"],
    )


def host_form(who: Awakened, shift: str) -> Form:
    hosts = [each.name for each in who.sheet.standing]
    full = len(hosts) >= MAX_HOSTS
    questions = [
        Question("The host's name", length=NAME_LENGTH),
        _RANKED,
        Question("A host that it replaces", "".join(hosts[:1]), NAME_LENGTH, required=full),
    ]
    if shift == "take":
        questions += [Question("An upgrade, if any", "adept, equipped, oozing…", required=False)]
    if shift == "mastermind":
        example = "smash, gear, Venom, essence"
        questions += [Question("A feature for each of their tiers", example, NOTE_LENGTH)]
    return Form("A new host", actions.DO, questions, f"{shift},{who.id}")


def _purse(who: Awakened) -> str:
    sheet = who.sheet
    return dotted(
        f"Picks to spend: **{sheet.picks}**",
        "a spell can raise a pack for this phase" if sheet.marked("spell") else None,
        "one upgrade is free for this raid" if "loan" in sheet.gifts else None,
    )


def _ranked(pack: Pack) -> str:
    return ", ".join(sorted(pack.dots, key=lambda action: -pack.dots[action]))
