"""The cards for odds. Making these cards is slow, so it is done on the odds thread."""

from collections.abc import Sequence
from fractions import Fraction

from bot.ui.cards import Card
from bot.ui.markdown import clip, escape
from cogs.dice.cards.rolls import heading
from cogs.kit import charts
from cogs.kit.dice_lines import signed
from rules.core.refusal import Refusal
from rules.dice.chances import LEFT_OUT, LIKELY, Chances
from rules.dice.odds import solve
from rules.dice.reading import read
from rules.dice.terms import Expression

MAX_COMPARED = 4
_HEADING = 600
_NAME = 120
_LEGEND = 24
_RARE = Fraction(1, 1000)


def different_rolls(text: str) -> list[Expression]:
    """A repeat has the same odds, so it is solved once."""
    expressions = list({each.reading: each for each in read(text)}.values())
    if len(expressions) > MAX_COMPARED:
        raise Refusal(f"I compare up to {MAX_COMPARED} different rolls. Leave some out.")
    return expressions


def dice_odds(name: str, expressions: Sequence[Expression], target: int | None) -> Card:
    solved, lines = solve(expressions), []
    for expression, chances in zip(expressions, solved, strict=True):
        lines += ["", heading(expression.reading, _HEADING, titled=True)]
        lines += _figures(expression, chances, target)
    names = [clip(each.reading.notation, _LEGEND) for each in expressions]
    if len(solved) == 1:
        marked = _lowest_pass(expressions[0], solved[0]) if target is None else target
        name, chart = name or names[0], charts.spread(solved[0], marked)
    else:
        chart = charts.reach(list(zip(names, solved, strict=True)), target)
    title = f"Odds: {clip(escape(name or ' against '.join(names)), _NAME)}"
    return with_chart(Card(title=title, lines=lines[1:]), chart)


def with_chart(card: Card, chart: bytes) -> Card:
    return card.but(image_url="attachment://odds.png", files={"odds.png": chart})


def percent(chance: Fraction, of: Chances | None = None) -> str:
    """Nothing is rounded to never or always, unless it is within what explosions leave out."""
    if chance == 0 and of and not of.explodes:
        return "never"
    if chance < LEFT_OUT:
        return "under 1 in a million"
    if chance < _RARE:
        return f"1 in {round(1 / chance):,}"
    if chance > 1 - _RARE:
        return "100%" if chance == 1 else "over 99.9%"
    return f"{float(chance):.1%}"


def _lowest_pass(expression: Expression, chances: Chances) -> int | None:
    """If its test passes everything from there up."""
    test = expression.reading.test
    passes_the_top = test and max(chances.weights) in test
    return test.low if test and passes_the_top and test.low > min(chances.weights) else None


def _figures(expression: Expression, chances: Chances, target: int | None) -> list[str]:
    lines, (low, high) = [], chances.middle(LIKELY)
    if test := expression.reading.test:
        lines.append(f"Passes: **{percent(chances.within(test), chances)}**")
    if target is not None:
        lines.append(f"{signed(target)} or more: **{percent(chances.at_least(target), chances)}**")
    mean = f"{float(chances.mean):z.2f}".replace("-", "−")
    lines.append(f"Mean **{mean}**")
    likely = percent(chances.between(low, high))
    lines.append(f"Likely **{signed(low)} to {signed(high)}**, for {likely} of rolls")
    if expression.repeats > 1:
        lines.append(f"The same for each of its {expression.repeats} rolls.")
    return lines
