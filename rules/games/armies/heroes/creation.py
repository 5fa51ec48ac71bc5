"""Making a survivor: first the stats and passions, then the skills."""

import re
from collections.abc import Sequence

from rules.campaigns import characters
from rules.core.events import Event, Receipt
from rules.core.parsing import read_note, read_number
from rules.core.refusal import Refusal
from rules.games.armies.heroes import skills
from rules.games.armies.model import book
from rules.games.armies.model.sheet import Sheet
from rules.games.armies.model.state import ArmiesPlay, Survivor

LOWEST_STAT, HIGHEST_STAT = 30, 70
_SPREADS = {"street": (70, 60, 50, 40), "global": (70, 65, 55, 50), "cosmic": (70, 70, 65, 55)}
_STEP = 5


class Begun(Receipt, kind="armies.Begun"):
    level: book.PowerLevel


class Made(Receipt, kind="armies.Made"):
    survivor_id: str
    name: str
    finished: bool


def level(play: ArmiesPlay) -> book.PowerLevel:
    return book.BOOK.levels[play.state.house_rules.power_level]


def begin(play: ArmiesPlay) -> list[Event]:
    characters.check_room(play)
    return [Begun(player_id=play.member_id, level=level(play))]


def make(play: ArmiesPlay, meter: book.Meter, answers: Sequence[str]) -> list[Event]:
    name, typed, *passions = answers
    stats = _read_stats(typed, LOWEST_STAT, HIGHEST_STAT)
    if sum(stats) != level(play).stats:
        raise Refusal(f"Those stats add up to {sum(stats)}. Share out {level(play).stats}.")
    sheet = _sheet(stats, passions)
    sheet.fear_meter, sheet.unfinished = meter, True
    return [_made(play, characters.add(play, name, sheet))]


def unfinished(survivor: Survivor) -> Survivor:
    if not survivor.sheet.unfinished:
        raise Refusal(f"{survivor.name}'s starting points are spent. Use /armies improve.")
    return survivor


def finish(play: ArmiesPlay, survivor: Survivor, answers: Sequence[str]) -> list[Event]:
    """A list of skills for each stat, and then the obsession."""
    sheet, allowed = unfinished(survivor).sheet, level(play)
    *lists, obsession = answers
    for stat, text in zip(book.STATS, lists, strict=True):
        skills.learn_all(sheet, text, stat)
    if highest := next((each for each in sheet.skills if each.rating > allowed.cap), None):
        raise Refusal(f"A skill starts at {allowed.cap} at most. Lower {highest.name}.")
    if (over := extra_spent(sheet)) > allowed.extra:
        raise Refusal(
            f"Those skills go {over} points past their stats, and you have {allowed.extra} "
            "extra. Lower some."
        )
    _obsess(sheet, obsession)
    sheet.unfinished = False
    return [characters.introduce(play, survivor), _made(play, survivor)]


def extra_spent(sheet: Sheet) -> int:
    """Each stat pays for as many skill points as its own value. This is the rest."""
    free = {each.name: each.rating for each in skills.basics(sheet)}
    spent = dict.fromkeys(book.STATS, 0)
    for skill in sheet.skills:
        spent[skill.stat] += max(0, skill.rating - free.get(skill.name, 0))
    return sum(max(0, spent[stat] - sheet.stat(stat)) for stat in book.STATS)


def type_in(play: ArmiesPlay, answers: Sequence[str]) -> list[Event]:
    """From paper. They may have grown since creation, so no points are counted."""
    name, stats, listed, obsession, typed = answers
    if len(passions := typed.split(";")) != len(book.PASSIONS):
        raise Refusal("Give three passions with a semicolon between each: Fear; Rage; Noble.")
    sheet = _sheet(_read_stats(stats, 1, book.MAX_RATING), passions)
    skills.learn_all(sheet, listed)
    _obsess(sheet, obsession)
    return [characters.introduce(play, characters.add(play, name, sheet), "Typed in")]


def random_sheet(play: ArmiesPlay) -> Sheet:
    """Each stat's points are dealt round its skills, beginning with a rolled one."""
    dice, left = play.dice, list(_SPREADS[play.state.house_rules.power_level])
    stats = [left.pop(dice.roll(size) - 1) for size in range(len(left), 1, -1)] + left
    sheet = _sheet(stats, [dice.pick(book.BOOK.colour[passion]) for passion in book.PASSIONS])
    for name, stat in book.BOOK.usual_skills.items():
        skills.learn(sheet, name, stat, skills.BASIC_RATING)
    for stat in book.STATS:
        own = [each for each in sheet.skills if each.stat == stat]
        _deal(play, sheet, [dice.pick(own).name] * 2, sheet.stat(stat) - skills.BASIC_RATING)
    rollable = (each for each in sheet.skills if each.name != "Initiative")
    best = max(rollable, key=lambda skill: skill.rating)
    _deal(play, sheet, [each.name for each in sheet.skills], level(play).extra)
    sheet.obsession, sheet.obsession_skill = dice.pick(book.BOOK.colour["obsession"]), best.name
    sheet.fear_meter, sheet.weapon = dice.pick(book.METERS), dice.pick(list(book.BOOK.weapons)[1:])
    return sheet


def _deal(play: ArmiesPlay, sheet: Sheet, favoured: Sequence[str], points: int) -> None:
    """Among the skills of the favoured ones' stats, with an extra share each time one is named."""
    first = [skills.own(sheet, name) for name in favoured]
    order = [*first, *(s for s in sheet.skills if s.stat in {each.stat for each in first})]
    for skill in order * book.MAX_RATING:
        room = min(level(play).cap, sheet.stat(skill.stat)) - skill.rating
        if (share := min(_STEP, points, room)) > 0:
            skill.rating, points = skill.rating + share, points - share


def _read_stats(text: str, lowest: int, highest: int) -> list[int]:
    numbers = re.findall(r"[^\s,;/]+", text)
    if len(numbers) != len(book.STATS):
        raise Refusal("Give four numbers: Body, Speed, Mind and Soul, as 60 55 55 50.")
    return [read_number(each, "a stat", lowest, highest) for each in numbers]


def _sheet(stats: Sequence[int], passions: Sequence[str]) -> Sheet:
    numbers = dict(zip(book.STATS, stats, strict=True))
    texts = dict(zip(book.PASSIONS, map(read_note, passions), strict=True))
    sheet = Sheet.model_validate({**numbers, **texts})
    sheet.skills = skills.basics(sheet)
    return sheet


def _obsess(sheet: Sheet, text: str) -> None:
    obsession, comma, skill = text.rpartition(",")
    if not comma:
        raise Refusal("Name the obsession's skill after a comma, as: Finding my family, Notice.")
    sheet.obsession, sheet.obsession_skill = read_note(obsession), skills.own(sheet, skill).name


def _made(play: ArmiesPlay, survivor: Survivor) -> Made:
    return Made(
        player_id=play.member_id,
        survivor_id=survivor.id,
        name=survivor.name,
        finished=not survivor.sheet.unfinished,
    )
