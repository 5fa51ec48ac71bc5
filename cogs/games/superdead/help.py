"""What `/help` says of the things in Super Dead's book, and of the heroes' own powers."""

from bot.ui.markdown import escape
from cogs.games.superdead.heroes.cards.gear import item_line
from rules.core.books import read_data
from rules.core.play import AnyPlay
from rules.games.superdead.heroes.npcs import STAT_BLOCKS
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.items import CATALOGUE
from rules.games.superdead.model.sheet import Power

GUIDES = read_data(__package__, "guides")

_FLAW = "Give in to it with `/stress indulge`, or hold out with `/stress resist`."
_BOOK = {
    **{f"Flaw: {name}": _FLAW for name in BOOK.flaws},
    **{
        f"Drawback: {name}": f"With this on a power, {reminder}. It adds 1 or 2 to the rank."
        for name, reminder in BOOK.drawbacks.items()
    },
    **{
        f"Skill: {name}": f"`/save skill:{name}` rolls {skill.attribute.title()}. Untrained, "
        + ("it can't be tried." if skill.needs_training else "it is +1.")
        for name, skill in BOOK.skills.items()
    },
    **{
        f"Item: {name}": f"{item_line(item)}\nTake it with `/gear add`."
        for name, item in CATALOGUE.items()
    },
    **{f"Stat block: {name}": "A GM brings one on with `/combat start`." for name in STAT_BLOCKS},
}


def glossary(play: AnyPlay) -> dict[str, str]:
    """Anyone can read a hero's sheet, and the GM's own people and items are left out."""
    held = [power for each in play.campaign.characters.values() for power in each.sheet.powers]
    powers = [*(Power.new(name, 1) for name in BOOK.powers), *held]
    return {**{f"Power: {power.name}": _power(power) for power in powers}, **_BOOK}


def _power(power: Power) -> str:
    attack = "" if power.is_harmless else f" With `/attack`, it is {power.attack}."
    return (
        f"Roll {escape(power.name)} with `/power use`, push it with `/power surge`, or bend it to "
        f"something new with `/power stunt`.{attack}"
    )
