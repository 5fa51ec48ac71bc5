"""Packs of minions: raising them, improving them and losing them."""

from collections.abc import Sequence

from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.undead.heroes import vitals
from rules.games.undead.model.book import ACTIONS, BOOK, Action, Dots, Upgrade
from rules.games.undead.model.reports import Narrated, Notes
from rules.games.undead.model.sheet import MAX_PACKS, Pack, Sheet
from rules.games.undead.model.state import Awakened, UndeadPlay

USUAL: tuple[Action, ...] = ("smash", "horrify", "skulk")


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


def improve(play: UndeadPlay, pack: Pack, upgrade: Upgrade) -> Notes:
    if pack.has(upgrade):
        raise Refusal(f"{pack.name} is {upgrade} already. Pick another upgrade.")
    if pack.upgrades and "expendable" in (upgrade, *pack.upgrades) and not pack.special:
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
    sheet, name = vitals.awake(who).sheet, read_name(name)
    notes, picks = [], 0
    pack = next((each for each in sheet.standing if fold(each.name) == fold(name)), None)
    if pack is None:
        pack = _raise(play, who, Pack(name=name, dots=rate(actions), temporary=temporary))
        notes, picks = [f"{name} rises."], int(not temporary)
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
    return [Narrated(title=f"{who.name}'s minions", notes=notes, why=["minions"])]


def dismiss(who: Awakened, name: str) -> list[Event]:
    pack = find(who.sheet, name)
    who.sheet.packs.remove(pack)
    return [Narrated(title=f"{who.name} lets {pack.name} go", notes=regroup(who))]


def wound(who: Awakened, pack: Pack, *, destroyed: bool) -> Notes:
    if pack.condition == "destroyed":
        raise Refusal(f"{pack.name} is destroyed already. Choose another.")
    if not destroyed and pack.condition == "whole":
        pack.condition = "exposed"
        return [f"{pack.name} is exposed, and rolls -1d until recovery."]
    pack.condition, pack.last_act = "destroyed", "Fodder" in who.sheet.known
    notes = [f"{pack.name} is destroyed."]
    notes += ["Fodder: it has one last roll."] if pack.last_act else []
    notes += ["Spore Bearer: it leaves a cloud."] if "Spore Bearer" in who.sheet.known else []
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
    if sheet.hive:
        raise Refusal("A Hivemind has hosts in place of minions. Make one with /undead hive.")
    if not pack.temporary and any(not each.temporary for each in sheet.standing):
        play.bar(f"{who.name} leads one lasting pack at most, so the old one must be dismissed.")
    pack.special = play.state.conquest.pit
    add(sheet, pack)
    return pack


def _rearrange(play: UndeadPlay, pack: Pack, actions: Sequence[Action], *, training: bool) -> Notes:
    if training:
        return []
    if not pack.has("twisted") or "twisted" in pack.spent:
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
    from_the_pit = upgrade == "expendable" and pack.special and play.state.conquest.pit
    return int(not from_the_pit), improve(play, pack, upgrade)


def _pay(play: UndeadPlay, who: Awakened, pack: Pack, picks: int) -> Notes:
    sheet = who.sheet
    if picks > sheet.picks:
        play.bar(f"That takes {picks} of the picks from Summon, and {who.name} has {sheet.picks}.")
    sheet.picks = max(0, sheet.picks - picks)
    if picks and sheet.flaw_owed:
        pack.flawed, sheet.flaw_owed = True, False
        return [f"{pack.name} has a flaw. The GM says what."]
    return []
