"""The cards for help: a first screen for each seat, and the topics."""

from collections.abc import Sequence

from bot.ui.cards import MAX_OPTIONS, Card, Option, Rows
from bot.ui.markdown import escape, prose
from bot.ui.registry import CardRegistry
from cogs.kit.boards import reusable_button, reusable_menu
from cogs.kit.paging import paged
from cogs.shared.cards import actions
from cogs.shared.cards.help_topics import Topic
from rules.core.play import AnyPlay

_SEARCH = "For any rule or command, ask `/help topic:` in your own words."


def for_players(play: AnyPlay, registry: CardRegistry) -> Card:
    rolls = registry.games[play.game.key].first_rolls or [prose(f"Play with {play.game.commands}.")]
    steps = [
        "`/play` has all that you can do, as buttons. The commands below do the same.",
        "`/character random` rolls you a character at once. `/character create` lets you choose.",
        *rolls,
        "`/character show` is your sheet. Why? on a result explains its rule.",
    ]
    if play.campaign.id is None:
        steps.insert(0, "Go to your campaign's channel, or to a free one to start a game.")
    return Card(
        title=f"Playing {play.game.title}",
        lines=[*_numbered(steps), "", "`/roll dice:2d6+1` rolls any dice, anywhere."],
        status=_SEARCH,
        rows=[
            [
                reusable_button("I'm the GM", actions.HELP_GM),
                reusable_button("All topics", actions.HELP_PAGE, "0"),
            ]
        ],
    )


def for_gms(play: AnyPlay, registry: CardRegistry) -> Card:
    steps = [
        "`/play` or `/campaign start` starts a game, with you as its GM. Allow DMs, for secrets.",
        "Players press Play. Your own `/play` is the desk, with every tool, timer and secret.",
        *registry.games[play.game.key].first_threats,
        "`/timer start label:Patrol time:5m` starts a secret timer. Add `secret:False` to show it.",
        "`/gm undo` takes back a slip.",
        "`/session start` opens a game night, and `/session end` freezes it until the next.",
    ]
    return Card(
        title=f"Running {play.game.title}",
        lines=_numbered(steps[1:] if play.by_gm else steps),
        status=_SEARCH,
        rows=[
            [
                reusable_button("I'm a player", actions.HELP_PLAYER),
                reusable_button("All topics", actions.HELP_PAGE, "0"),
            ]
        ],
    )


def topic(shown: Topic, others: Sequence[Topic] = ()) -> Card:
    return Card(
        title=escape(shown.title),
        lines=list(shown.lines),
        rows=[*_menu("See also…", others), [reusable_button("All topics", actions.HELP_PAGE, "0")]],
    )


def index(topics: Sequence[Topic], page: int) -> Card:
    shown, status, arrows = paged(topics, page, MAX_OPTIONS, actions.HELP_PAGE)
    return Card(
        title="Help topics",
        lines=[" · ".join(escape(each.title) for each in shown), "", _SEARCH],
        status=status,
        rows=[*_menu("Read about…", shown), *arrows],
    )


def _numbered(steps: Sequence[str]) -> list[str]:
    return [f"**{number}.** {step}" for number, step in enumerate(steps, 1)]


def _menu(placeholder: str, topics: Sequence[Topic]) -> Rows:
    options = [Option(label=each.title, value=each.key) for each in topics[:MAX_OPTIONS]]
    return reusable_menu(placeholder, actions.HELP_TOPIC, options)
