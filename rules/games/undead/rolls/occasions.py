"""When each ability can be used, and on what."""

from collections.abc import Sequence

from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, marks, minions, vitals
from rules.games.undead.model.book import ABILITIES, DOMAINS, USES, Use
from rules.games.undead.model.sheet import LEARNABLE, MAX_HOSTS, MAX_PACKS, MAX_TROPHIES, Sheet
from rules.games.undead.model.state import GAINABLE, RAIDS, Awakened, UndeadPlay
from rules.games.undead.rolls import crafts
from rules.games.undead.world import domains, factions

# Effects that work on one of their `choices`, with what that is called.
PICKED = {
    "defense": "unspent defense",
    "feed": "ravenous pack",
    "borrow": "ability",
    "sever": "shocked attribute",
    "sabotage": "known defense",
    "rift": "domain ability",
    "harvest": "fate for a minion",
    "uncork": "brewed concoction",
    "erase": "mark",
}
DOOMED = "Marked for doom"


def known(play: UndeadPlay, who: Awakened) -> list[Use]:
    return [use for use in USES.values() if vitals.knows(play, who, use.ability)]


def ready(play: UndeadPlay, who: Awakened) -> list[Use]:
    """Those that they could use now, with the right choice."""

    def passes(use: Use) -> bool:
        return not allowed.objection(play, lambda each: check(each, who, use))

    return [use for use in known(play, who) if passes(use)]


def choices(play: UndeadPlay, who: Awakened, use: Use) -> Sequence[str]:
    """Those that would be accepted now."""
    sheet, conquest = who.sheet, play.state.conquest
    unowned = [name for name in GAINABLE if name not in conquest.abilities]
    allies = vitals.nearby(play, but=who) if use.ally else []
    by_effect: dict[str | None, Sequence[str]] = {
        "defense": sheet.unspent_defenses,
        "supply": sheet.trophies or sheet.supplies,
        "feed": [pack.name for pack in sheet.standing if pack.has("ravenous")],
        "borrow": [name for name in LEARNABLE if name not in sheet.known],
        "sever": sheet.shock,
        "sabotage": [each.name for each in factions.known(play) if not each.confronted],
        "rift": [name for name in unowned if name not in conquest.rift_used] or unowned,
        "harvest": _harvests(sheet),
        "uncork": [mark.key for mark in sheet.marked("concoction")],
        "erase": list(marks.endable(play, who)),
        "decide": sheet.blank_mark.picks if sheet.blank_mark else [],
        "doom": [mark.key for mark in sheet.marked("target")],
        "manifest": [tier for tier in use.choices if tier.isdigit() and int(tier) <= sheet.doom],
        "adapt": [d for d in DOMAINS if d in use.choices and not conquest.front(d).mutated],
    }
    usual = use.choices or [each.name for each in allies if use.banks not in each.sheet.banked]
    return list(dict.fromkeys(by_effect.get(use.effect, usual)))


def check(play: UndeadPlay, who: Awakened, use: Use) -> None:
    """All that can be known before their choice. Nothing changes."""
    sheet = who.sheet
    if not use.anyone:
        allowed.check(play, who, use.step)
    if use.phase == "raid":
        domains.during(play, *RAIDS)
    elif use.phase:
        domains.during(play, "planning", *RAIDS)
    vitals.check_price(play, who, stress=use.stress, essence=use.essence)
    if use.mutation > sheet.mutation:
        play.bar(f"That takes {use.mutation} mutation, and {who.name} has {sheet.mutation}.")
    if use.effect == "supply":
        crafts.check_supply(play, who)
    if use.effect == "recall":
        _check_recall(play, who, use)
    if missed := _missed_moment(play, who).get(use.effect):
        play.bar(missed)
    if refusal := _impossible(play, who, use):
        raise Refusal(refusal)


def _missed_moment(play: UndeadPlay, who: Awakened) -> dict[str | None, str]:
    """By effect: what a GM may overlook."""
    sheet, conquest = who.sheet, play.state.conquest
    lacks = {
        "doom": (
            sheet.marked("target") or DOOMED in sheet.banked,
            f"Doom comes from a marked target, and {who.name} has none. Use Harbinger: mark.",
        ),
        "manifest": (sheet.doom, f"A ritual takes doom, and {who.name} has none."),
        "vault": (
            conquest.vault_owed,
            "The vault opens after a successful aftermath, or for a conquest move.",
        ),
        "altar": ("altar" in sheet.gifts, "Corrupt Altar works once, after each Incant."),
        "burn": (
            "burn" in sheet.gifts,
            "Essence Burn works once, when Corruption becomes empowered.",
        ),
    }
    return {effect: reason for effect, (has, reason) in lacks.items() if not has}


def _impossible(play: UndeadPlay, who: Awakened, use: Use) -> str | None:
    sheet, conquest, options = who.sheet, play.state.conquest, choices(play, who, use)
    match use.effect:
        case "rift" if conquest.rift:
            return f"The rift has lent {conquest.rift}. It opens again after this raid."
        case "pit" if conquest.pit:
            return "The pit is open already. Toggle Spawning Pit on a roll to summon from it."
        case "adapt" if not (conquest.mutations and options):
            return "No mutation is stored, or both domains have one. Empower the Horde for more."
        case "slay" if conquest.beast == "slain":
            return "The monster is slain already. A conquest move raises another."
        case "trophy" if len(sheet.trophies) >= MAX_TROPHIES:
            return f"A collection holds {MAX_TROPHIES}. Sacrifice a trophy on a Tinker roll first."
        case "sever" if len(sheet.packs) >= MAX_PACKS:
            return f"A sheet holds {MAX_PACKS} packs. Dismiss one with /undead minions."
        case str(effect) if effect in PICKED and not options:
            return f"There is no {PICKED[effect]} for {use.name} now. See /character show."
    if use.ally and not options:
        return f"{use.name} is for an ally in this scene who lacks its die, and there is none."
    if use.banks in sheet.banked and use.stress:
        return f"{who.name} has that die banked already. Roll with it first."
    return None


def _check_recall(play: UndeadPlay, who: Awakened, use: Use) -> None:
    sheet, retinue = who.sheet, ABILITIES[use.ability].pack
    assert retinue is not None
    if any(each.name == retinue.name for each in sheet.standing):
        if use.ability == "Brood":
            raise Refusal("The broodling is alive. This hatches it again once it is destroyed.")
        return
    if sheet.hive and len(sheet.standing) >= MAX_HOSTS:
        raise Refusal(f"A Hivemind has {MAX_HOSTS} hosts at most. Dismiss one first.")
    if sum(each.name != retinue.name for each in sheet.packs) >= MAX_PACKS:
        raise Refusal(f"A sheet holds {MAX_PACKS} packs. Dismiss one with /undead minions.")
    if use.ability == "Brood" and (held := minions.lasting(sheet)) and not sheet.hive:
        play.bar(f"A broodling takes a pack's place. Dismiss {held[0].name} first.")


def _harvests(sheet: Sheet) -> list[str]:
    """A fate alone is for their newest pack. A blow that waits says which fate."""
    awaited = sheet.blow or ("destroyed" if sheet.imperilled else None)
    fates = [awaited] if awaited else ["exposed", "destroyed"]
    return [*fates, *(f"{fate}: {pack.name}" for pack in sheet.standing[:-1] for fate in fates)]
