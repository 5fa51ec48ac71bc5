"""All that `/help` can explain in a campaign, and finding it."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files

from discord import app_commands

from bot.api.command_scopes import Command, game_of, leaves
from bot.ui.features import GameFeature
from bot.ui.markdown import prose
from cogs.kit.search import rank
from rules.campaigns import settings
from rules.core.likeness import fold
from rules.core.parsing import matching
from rules.core.play import AnyPlay

FEATURES: dict[str, str] = tomllib.loads((files(__package__) / "features.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Topic:
    key: str
    title: str  # plain text
    lines: Sequence[str]
    listed: bool = True  # the rest are found by searching, and a subcommand from its group too


def of(play: AnyPlay, feature: GameFeature, commands: Iterable[Command]) -> list[Topic]:
    suited = [each for each in commands if game_of(each) in (None, play.game)]
    glossary = feature.glossary(play).items()
    return [
        *(Topic(f"how:{fold(title)}", title, [text]) for title, text in feature.guides.items()),
        *(Topic(f"bot:{fold(title)}", title, [text]) for title, text in FEATURES.items()),
        *_rulings(play),
        *map(_house_rule, settings.house_rules(play)),
        *map(_command, suited),
        *(_command(leaf) for each in suited for leaf in leaves(each) if leaf.parent),
        *(Topic(f"book:{title}", title, [text], listed=False) for title, text in glossary),
    ]


def search(topics: Sequence[Topic], typed: str) -> list[Topic]:
    """Any that it names, then those that bear on it, then those whose title merely holds it."""
    if picked := [topic for topic in topics if topic.key == typed]:
        return picked
    titled, wanted = matching(typed, topics, lambda topic: topic.title), fold(typed)
    named = [t for t in titled if wanted.startswith("/") or wanted in _names(t.title)]
    ranked = rank(typed, [*map(_searched, topics)])
    found = [*named, *(topics[place] for place in ranked), *titled]
    return list({topic.key: topic for topic in found}.values())


def _searched(topic: Topic) -> tuple[str, str]:
    """A thing in the book has no title's weight, or the skill of fighting would outrank fights."""
    if topic.key.startswith("book:"):
        return "", "\n".join([topic.title, topic.title, *topic.lines])
    return topic.title, "\n".join(topic.lines)


def _names(title: str) -> tuple[str, str]:
    """With and without its slash, or the kind of thing that it is."""
    return fold(title), fold(title).removeprefix("/").rpartition(": ")[2]


def _rulings(play: AnyPlay) -> Iterator[Topic]:
    for key, ruling in play.game.rulings.items():
        ours = f"*Our ruling:* {prose(ruling.ours)}" if ruling.ours else ""
        yield Topic(f"rule:{key}", ruling.title, [line for line in (ruling.book, ours) if line])


def _house_rule(rule: settings.HouseRule) -> Topic:
    values = ", ".join(f"`{value}`" for value in rule.values)
    lines = [
        rule.meaning,
        f"Here it is `{rule.value}`. The choices are {values}, and the first is the default.",
        f"A GM changes it with `/campaign rules name:{rule.name}`.",
    ]
    return Topic(f"house:{rule.name}", f"House rule: {rule.name}", lines)


def _command(command: Command) -> Topic:
    if isinstance(command, app_commands.Group):
        parts = [(f"/{leaf.qualified_name}", leaf.description) for leaf in leaves(command)]
    else:
        parts = [(option.display_name, option.description) for option in command.parameters]
    name = command.qualified_name
    lines = [f"`/{name}` {prose(command.description)}.", *(f"`{n}` {prose(t)}" for n, t in parts)]
    return Topic(f"command:{name}", f"/{name}", lines, listed=command.parent is None)
