"""Rot, the alternate XP, and what an advancement buys."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, minions
from rules.games.undead.model.book import ABILITIES, ACTIONS, BOOK
from rules.games.undead.model.reports import Narrated, Notes, Turned, for_anyone
from rules.games.undead.model.sheet import LEARNABLE, MAX_DOTS, MAX_ROT, Pack, Sheet
from rules.games.undead.model.state import Awakened, UndeadPlay

AWARDS = dict.fromkeys(
    ["Enriched the world", "Grossed someone out", "Played up their decay", "Uncovered an origin"],
    (1, 1),
)
XP_AN_ADVANCEMENT = 9
ADVANCEMENTS = {2: 1, 3: 1, 4: 2}  # by rot


def rot_to(play: UndeadPlay, who: Awakened, rot: int) -> Notes:
    sheet, rot = who.sheet, min(rot, MAX_ROT)
    earned = sum(ADVANCEMENTS[level] for level in range(sheet.rot + 1, rot + 1))
    sheet.rot = rot
    notes = [] if sheet.hive else [f"{who.name} is at rot {rot}. What has fallen away?"]
    if earned and play.state.house_rules.advancement == "rot":
        sheet.add("advancements", earned)
        notes.append(f"{who.name} can advance: {sheet.advancements} to spend.")
    return notes


def catch_up(play: UndeadPlay) -> list[Event]:
    """The Candle's rot reaches everyone, however late they joined. The dead get it on return."""
    least = play.state.conquest.least_rot
    awake = (each for each in characters.everyone(play) if each.sheet.fate == "awake")
    behind = [each for each in awake if each.sheet.rot < least and not each.retired]
    notes = [note for each in behind for note in rot_to(play, each, least)]
    if not notes:
        return []
    title = f"The {BOOK.candles[play.state.house_rules.theme].name} takes its toll"
    advance = for_anyone("advance") if any(each.sheet.advancements for each in behind) else []
    return [Turned(title=title, notes=notes, offers=advance, why=["rot"])]


def share_discoveries(play: UndeadPlay) -> list[Event]:
    """What discovery raids have paid reaches everyone, however late they joined."""
    paid = play.state.conquest.discovered
    living = (e for e in characters.everyone(play) if not (e.retired or e.sheet.fate == "gone"))
    if not (owed := [each for each in living if each.sheet.discovered < paid]):
        return []
    for each in owed:
        each.sheet.add("advancements", paid - each.sheet.discovered)
        each.sheet.discovered = paid
    notes = [f"{each.name} can advance: {each.sheet.advancements} to spend." for each in owed]
    return [Narrated(title="What was discovered", notes=notes, offers=for_anyone("advance"))]


def grant(play: UndeadPlay, who: Awakened, amount: int) -> Event:
    if play.state.house_rules.advancement != "xp":
        raise Refusal(
            f"The Awakened advance by {play.state.house_rules.advancement}. "
            "For XP, set advancement in /campaign rules."
        )
    earned, who.sheet.xp = divmod(who.sheet.xp + amount, XP_AN_ADVANCEMENT)
    who.sheet.add("advancements", earned)
    return Narrated(
        title=f"{who.name}: {who.sheet.xp}/{XP_AN_ADVANCEMENT} XP",
        notes=[f"Advancements to spend: {who.sheet.advancements}."] if earned else [],
        offers=for_anyone("advance") if earned else [],
        why=["rot"],
    )


def is_flex(sheet: Sheet, ability: str) -> bool:
    return ABILITIES[ability].source != sheet.calling


def options(sheet: Sheet) -> list[str]:
    """Dots, then the calling's own abilities, then others' while the flex slot is free."""
    dots = [a for a in ACTIONS if sheet.dots.get(a, 0) < MAX_DOTS and not sheet.hive]
    flexible = sheet.hive or not any(is_flex(sheet, name) for name in sheet.abilities)
    new = [name for name in LEARNABLE if name not in sheet.abilities]
    own = [name for name in new if not is_flex(sheet, name)]
    return [*dots, *own, *(name for name in new if flexible and name not in own)]


def learn(sheet: Sheet, ability: str) -> Notes:
    sheet.abilities = [*sheet.abilities, ability]
    retinue = ABILITIES[ability].pack
    if retinue is None or sheet.hive:
        return []
    ordinary = [pack for pack in sheet.packs if not (pack.temporary or pack.special)]
    replaced = ordinary if ability == "Brood" else []
    sheet.packs = [pack for pack in sheet.packs if pack not in replaced]
    minions.add(sheet, Pack(**retinue.model_dump(), special=True))
    sheet.add("picks")
    return [f"{retinue.name} takes the place of {pack.name}." for pack in replaced]


def advance(play: UndeadPlay, who: Awakened, choice: str) -> list[Event]:
    sheet = who.sheet
    choice = choose(choice, options(sheet), "advancement open to them")
    allowed.check(play, who, "advance")
    sheet.advancements = max(0, sheet.advancements - 1)
    if action := next((each for each in ACTIONS if each == choice), None):
        sheet.dots = {**sheet.dots, action: sheet.dots.get(action, 0) + 1}
        return [Narrated(title=f"{who.name}'s {action.title()} is now {sheet.dots[action]}")]
    notes = [ABILITIES[choice].summary, *learn(sheet, choice)]
    upgrade = allowed.offers(who, "minions") if ABILITIES[choice].pack and sheet.picks else []
    return [Narrated(title=f"{who.name} learns {choice}", notes=notes, offers=upgrade)]
