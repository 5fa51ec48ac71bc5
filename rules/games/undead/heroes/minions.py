"""Packs of minions: raising them, improving them and losing them."""

from collections.abc import Sequence

from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, marks
from rules.games.undead.model.book import (
    ACTIONS,
    BOOK,
    UPGRADES,
    USES,
    Action,
    Dots,
    Marking,
    Upgrade,
)
from rules.games.undead.model.reports import Narrated, Notes, Offer
from rules.games.undead.model.sheet import MAX_HOSTS, MAX_PACKS, Pack, Sheet
from rules.games.undead.model.state import Awakened, UndeadPlay

USUAL: tuple[Action, ...] = ("smash", "horrify", "skulk")
_SPORES = Marking(on_board=True, picks=USES["Spore Bearer"].choices)


def find(sheet: Sheet, name: str) -> Pack:
    return choose(name, sheet.packs, "pack or host", lambda pack: pack.name)


def rate(actions: Sequence[Action], *, versatile: bool = False) -> Dots:
    ratings = (2, 2, 1, 1, 1, 1) if versatile else (2, 1, 1)
    if len(actions) > len(ratings):
        raise Refusal(f"Name {len(ratings)} actions at most, best first.")
    ranked = list(dict.fromkeys([*actions, *USUAL, *ACTIONS]))
    return dict(zip(ranked, ratings, strict=False))


def add(sheet: Sheet, pack: Pack) -> None:
    kept = [each for each in sheet.packs if fold(each.name) != fold(pack.name)]
    if len(kept) >= MAX_PACKS:
        raise Refusal(f"A sheet holds {MAX_PACKS} packs. Dismiss one with /undead minions.")
    sheet.packs = [*kept, pack]


def lasting(sheet: Sheet) -> list[Pack]:
    """What counts as their one pack. The Fallen Legion comes on top of it."""
    return [p for p in sheet.standing if not (p.temporary or p.name == "Fallen Legion")]


def can_raise(sheet: Sheet, *, temporary: bool) -> bool:
    paid = sheet.picks or (temporary and sheet.marked("spell"))
    room = len(sheet.standing) < MAX_HOSTS if sheet.hive else temporary or not lasting(sheet)
    return bool(paid and room and len(sheet.packs) < MAX_PACKS)


def upgrades_for(play: UndeadPlay, sheet: Sheet, pack: Pack) -> list[Upgrade]:
    """Those that it can take, and that they can pay for."""
    new = [each for each in UPGRADES if not pack.has(each)]
    if "loan" in sheet.gifts:
        return new
    fitting = (each for each in new if not _clashes(pack, each))
    return [each for each in fitting if sheet.picks or _from_the_pit(play, pack, each)]


def can_hearten(sheet: Sheet, pack: Pack) -> bool:
    return bool(sheet.picks) and not (pack.morale or sheet.hive)


def can_reshape(pack: Pack) -> bool:
    return pack.has("twisted") and "twisted" not in pack.spent


def last_acts(who: Awakened) -> list[Offer]:
    fallen = [(body, pack) for body, pack in enumerate(who.sheet.packs, 1) if pack.last_act]
    return [
        offer.model_copy(update={"body": body, "name": pack.name})
        for body, pack in fallen
        for offer in allowed.offers(who, "act")
    ]


def improve(play: UndeadPlay, pack: Pack, upgrade: Upgrade) -> Notes:
    if pack.has(upgrade):
        raise Refusal(f"{pack.name} is {upgrade} already. Pick another upgrade.")
    if _clashes(pack, upgrade):
        play.bar("Expendable minions can have no other upgrade.")
    pack.upgrades = [*pack.upgrades, upgrade]
    if upgrade == "versatile":
        pack.dots = _broadened(pack.dots)
    return [f"{pack.name} is now {upgrade}. {BOOK.upgrades[upgrade]}."]


def muster(
    play: UndeadPlay,
    who: Awakened,
    name: str,
    actions: Sequence[Action] = (),
    upgrade: Upgrade | None = None,
    *,
    morale: bool = False,
    temporary: bool = False,
) -> list[Event]:
    """A new pack, an upgrade and morale each take one of the picks that summoning gives."""
    sheet, name = allowed.check(play, who, "minions").sheet, read_name(name)
    notes, picks = [], 0
    pack = next((each for each in sheet.standing if fold(each.name) == fold(name)), None)
    if pack is None:
        pack = _raise(play, who, Pack(name=name, dots=rate(actions), temporary=temporary))
        conjured = _spend_spell(sheet) if temporary else []
        notes, picks = [f"{name} rises.", *conjured], int(not conjured)
    elif actions:
        notes += _rearrange(play, pack, actions, training=upgrade == "versatile")
    if upgrade:
        paid, more = _upgrade(play, sheet, pack, upgrade)
        notes, picks = [*notes, *more], picks + paid
    if upgrade == "versatile" and actions:
        pack.dots = rate(actions, versatile=True)
    if morale:
        if pack.morale or sheet.hive:
            raise Refusal("A pack holds one morale, and a host none. Leave morale out.")
        pack.morale, picks = True, picks + 1
        notes.append(f"{pack.name} has morale.")
    if not notes:
        raise Refusal(f"Say what changes for {pack.name}: an upgrade, morale or its actions.")
    notes += _pay(play, who, pack, picks)
    again = allowed.offers(who, "minions") if sheet.picks else []
    return [Narrated(title=f"{who.name}'s minions", notes=notes, offers=again, why=["minions"])]


def dismiss(play: UndeadPlay, who: Awakened, name: str) -> list[Event]:
    pack = find(allowed.check(play, who, "minions").sheet, name)
    who.sheet.packs.remove(pack)
    return [Narrated(title=f"{who.name} lets {pack.name} go", notes=regroup(who))]


def wound(play: UndeadPlay, who: Awakened, pack: Pack, *, destroyed: bool) -> Notes:
    if pack.condition == "destroyed":
        raise Refusal(f"{pack.name} is destroyed already. Choose another.")
    if not destroyed and pack.condition == "whole":
        pack.condition = "exposed"
        return [f"{pack.name} is exposed, and rolls -1d until recovery."]
    pack.condition, pack.last_act = "destroyed", "Fodder" in who.sheet.known
    notes = [f"{pack.name} is destroyed."]
    notes += ["Fodder: it has one last roll."] if pack.last_act else []
    if "Spore Bearer" in who.sheet.known:
        notes += marks.leave(play, who, "Spore Bearer", _SPORES)
    return notes + regroup(who)


def regroup(who: Awakened) -> Notes:
    sheet = who.sheet
    if sheet.form == "mastermind" and not any(pack.adventurer for pack in sheet.standing):
        sheet.form = "sinister"
        return [f"{who.name} falls back to sinister form."]
    return []


def _broadened(dots: Dots) -> Dots:
    unrated = [action for action in ACTIONS if not dots.get(action)]
    return {**dots, **dict(zip(unrated, (2, 1, 1), strict=False))}


def _raise(play: UndeadPlay, who: Awakened, pack: Pack) -> Pack:
    sheet = who.sheet
    if sheet.hive and len(sheet.standing) >= MAX_HOSTS:
        raise Refusal(f"A Hivemind has {MAX_HOSTS} hosts at most. Dismiss one first.")
    if lasting(sheet) and not (pack.temporary or sheet.hive):
        play.bar(f"{who.name} leads one lasting pack at most, so the old one must be dismissed.")
    pack.special = play.state.conquest.pit
    add(sheet, pack)
    return pack


def _spend_spell(sheet: Sheet) -> Notes:
    """The newest spell that worked turns out to have raised them."""
    spells = sheet.marked("spell")
    sheet.marks = [each for each in sheet.marks if not (spells and each is spells[-1])]
    return ["A spell holds it together until this phase ends."] if spells else []


def _clashes(pack: Pack, upgrade: Upgrade) -> bool:
    return bool(pack.upgrades) and "expendable" in (upgrade, *pack.upgrades) and not pack.special


def _from_the_pit(play: UndeadPlay, pack: Pack, upgrade: Upgrade) -> bool:
    return upgrade == "expendable" and pack.special and play.state.conquest.pit


def _rearrange(play: UndeadPlay, pack: Pack, actions: Sequence[Action], *, training: bool) -> Notes:
    if training:
        return []
    if not can_reshape(pack):
        play.bar("Only twisted minions can change their ratings, and only once a cycle.")
    pack.spent = list(dict.fromkeys([*pack.spent, "twisted"]))
    pack.dots = rate(actions, versatile=pack.has("versatile"))
    return [f"{pack.name} takes a new shape."]


def _upgrade(play: UndeadPlay, sheet: Sheet, pack: Pack, upgrade: Upgrade) -> tuple[int, Notes]:
    """With the picks that it takes."""
    if "loan" in sheet.gifts:
        sheet.gifts.remove("loan")
        pack.loaned = upgrade
        if upgrade == "versatile":
            pack.own_dots, pack.dots = pack.own_dots or pack.dots, _broadened(pack.dots)
        return 0, [f"{pack.name} is {upgrade} until the raid ends."]
    return int(not _from_the_pit(play, pack, upgrade)), improve(play, pack, upgrade)


def _pay(play: UndeadPlay, who: Awakened, pack: Pack, picks: int) -> Notes:
    sheet = who.sheet
    if picks > sheet.picks:
        spell = " A spell that works also raises a temporary pack." if pack.temporary else ""
        play.bar(
            f"That takes {picks} of the picks from Summon, and {who.name} has {sheet.picks}.{spell}"
        )
    sheet.picks = max(0, sheet.picks - picks)
    if picks and sheet.flaw_owed:
        pack.flawed, sheet.flaw_owed = True, False
        return [f"{pack.name} has a flaw. The GM says what."]
    return []
