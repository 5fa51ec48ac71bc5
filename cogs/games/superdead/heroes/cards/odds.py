"""What `/odds` says of a hero: a plain roll beside each surge."""

from collections.abc import Callable
from functools import partial

from bot.ui.cards import Card
from bot.ui.features import GameOdds, OddsQuestion
from bot.ui.markdown import dotted, escape
from cogs.dice.cards.odds import percent, with_chart
from cogs.kit import charts
from rules.campaigns import characters
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import odds
from rules.games.superdead.heroes.powers import TARGET
from rules.games.superdead.model.sheet import MAX_RANK
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.difficulty import DIFFICULTIES

_NAMES = {0: "Plain roll", 1: "Surge, 1 die", 2: "Surge, 2 dice"}


def ask(play: SuperPlay, question: OddsQuestion) -> Callable[[], Card]:
    if (question.rank or 0) > MAX_RANK:
        raise Refusal(f"Ranks go up to {MAX_RANK}. Give a lower one.")
    named = question.difficulty
    difficulty = choose(named, list(DIFFICULTIES), "difficulty") if named else None
    hero = odds.standing(play, question.character, question.power, question.rank, difficulty)
    return partial(hero_odds, hero, question.target)


def hero_odds(hero: odds.Standing, target: int | None) -> Card:
    prospects = odds.prospects(hero)
    lines = [_situation(hero)]
    for prospect in prospects:
        cost = f"+{prospect.stress} stress" if prospect.stress else None
        lines += ["", dotted(f"**{_NAMES[prospect.surge_dice]}**", cost)]
        lines += _figures(hero, prospect, target)
    whose = f"{escape(hero.name)}'s " if hero.name else ""
    chart = charts.reach([(_NAMES[each.surge_dice], each.totals) for each in prospects], target)
    title = f"Odds: {whose}{escape(hero.power or 'rank')} {hero.rank:+}"
    return with_chart(Card(title=title, lines=lines, status=_footnote(hero)), chart)


def _situation(hero: odds.Standing) -> str:
    difficulty = hero.difficulty
    causes = difficulty.named_by_gm or ", ".join(source.name for source in difficulty.sources)
    hits = f"A die hits on {TARGET + difficulty.modifier}+" + (f" ({causes})" if causes else "")
    if hero.name is None:
        return hits
    state = "cracked" if hero.cracked else f"Courage {hero.courage}"
    return dotted(hits, f"stress {hero.stress}", state)


def _figures(hero: odds.Standing, prospect: odds.Prospect, target: int | None) -> list[str]:
    totals, lines = prospect.totals, []
    if target is not None:
        lines.append(f"Total {target} or more: **{percent(totals.at_least(target), totals)}**")
    mean = f"Mean total {float(totals.mean):.1f}"
    lines.append(dotted(mean, f"an attack hits {percent(prospect.lands, totals)}"))
    if prospect.cracks:
        lines.append(f"Cracks: **{percent(prospect.cracks)}**")
    if hero.cracked:
        lost = percent(prospect.loses_control) if prospect.loses_control else "never"
        lines.append(f"Loses control: **{lost}**")
    return lines


def _footnote(hero: odds.Standing) -> str:
    if hero.name is None:
        return "With no sheet, there is no chance of cracking to show."
    if hero.cracked:
        return "Losing control counts as a total of 0."
    return "Only a hero who is already cracked can lose control."


def _powers(play: SuperPlay, question: OddsQuestion) -> dict[str, str]:
    sheet = characters.acting(play, question.character).sheet
    return {power.name: f"{power.name} +{power.rank}" for power in sheet.powers}


def _difficulties(_play: SuperPlay, _question: OddsQuestion) -> dict[str, str]:
    return {name: f"{name} ({step:+})" for name, step in DIFFICULTIES.items()}


ODDS = GameOdds(ask, {"power": _powers, "difficulty": _difficulties})
