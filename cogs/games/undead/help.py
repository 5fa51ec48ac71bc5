"""What `/help` says of the things in Undead Awakening's book."""

from bot.ui.markdown import escape
from rules.core.books import read_data
from rules.core.play import AnyPlay
from rules.games.undead.model.book import ABILITIES, ATTRIBUTE_OF, BOOK, Ability

GUIDES = read_data(__package__, "guides")


def glossary(_play: AnyPlay) -> dict[str, str]:
    return {
        **{
            f"Action: {name.title()}": f"One of {attribute.title()}: `/undead roll action:{name}`."
            for name, attribute in ATTRIBUTE_OF.items()
        },
        **{f"Ability: {name}": _ability(each) for name, each in ABILITIES.items()},
        **{f"Calling: {name}": f"{each.summary}." for name, each in BOOK.callings.items()},
        **{f"Type: {name}": f"It is hurt by {bane}." for name, bane in BOOK.types.items()},
        **{f"Upgrade: {n}": f"{text}. See `/undead minions`." for n, text in BOOK.upgrades.items()},
        **{f"Plan: {n}": f"{text}. See `/conquest raid`." for n, text in BOOK.plans.items()},
        **{f"Move: {n}": f"{text}. See `/conquest move`." for n, text in BOOK.moves.items()},
    }


def _ability(ability: Ability) -> str:
    toggles = ", ".join(twist.name for twist in ability.twists if not twist.always)
    uses = ", ".join(use.name for use in ability.uses)
    lines = [
        f"{ability.source}: {escape(ability.summary)}",
        toggles and f"On `/undead roll`: {toggles}.",
        uses and f"With `/undead use`: {uses}.",
    ]
    return "\n".join(filter(None, lines))
