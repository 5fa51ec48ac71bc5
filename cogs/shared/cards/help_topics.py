"""All that `/help` can explain in a campaign, and finding it."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from discord import app_commands

from bot.ui.markdown import escape
from rules.campaigns import settings
from rules.core.likeness import fold
from rules.core.parsing import matching
from rules.core.play import AnyPlay

FEATURES: dict[str, str] = tomllib.loads((files(__package__) / "features.toml").read_text("utf-8"))

Command = app_commands.Command[Any, ..., Any] | app_commands.Group


@dataclass(frozen=True)
class Topic:
    key: str
    title: str  # plain text
    lines: Sequence[str]
    listed: bool = True  # a subcommand is reached from its group, or by searching


def of(play: AnyPlay, commands: Iterable[Command]) -> list[Topic]:
    suited = [each for each in commands if _suits(play, each)]
    return [
        *(Topic(f"bot:{fold(title)}", title, [text]) for title, text in FEATURES.items()),
        *_rulings(play),
        *map(_house_rule, settings.house_rules(play)),
        *map(_command, suited),
        *(_command(leaf) for each in suited for leaf in leaves(each) if leaf.parent),
    ]


def search(topics: Sequence[Topic], typed: str) -> list[Topic]:
    """Those whose title has the text, then those that use all of its words, the most first."""
    if picked := [topic for topic in topics if topic.key == typed]:
        return picked
    titled, words = matching(typed, topics, lambda topic: topic.title), fold(typed).split()
    texts = ((t, fold(" ".join([t.title, *t.lines]))) for t in topics if t not in titled)
    uses = [(topic, min(map(text.count, words), default=0)) for topic, text in texts]
    return [*titled, *(topic for topic, count in sorted(uses, key=lambda use: -use[1]) if count)]


def _rulings(play: AnyPlay) -> Iterator[Topic]:
    for key, ruling in play.game.rulings.items():
        ours = f"*Our ruling:* {escape(ruling.ours)}" if ruling.ours else ""
        yield Topic(f"rule:{key}", ruling.title, [line for line in (ruling.book, ours) if line])


def _house_rule(rule: settings.HouseRule) -> Topic:
    values = ", ".join(f"`{value}`" for value in rule.values)
    lines = [
        rule.meaning,
        f"Here it is `{rule.value}`. The choices are {values}, and the first is the default.",
        f"A GM changes it with `/campaign rules name:{rule.name}`.",
    ]
    return Topic(f"house:{rule.name}", f"House rule: {rule.name}", lines)


def _suits(play: AnyPlay, command: Command) -> bool:
    """False for another game's command."""
    games = (getattr(leaf.binding, "game", None) for leaf in leaves(command))
    return any(game in (None, play.game) for game in games)


def _command(command: Command) -> Topic:
    if isinstance(command, app_commands.Group):
        parts = [(f"/{leaf.qualified_name}", leaf.description) for leaf in leaves(command)]
    else:
        parts = [(option.display_name, option.description) for option in command.parameters]
    lines = [f"{escape(command.description)}.", *(f"`{n}` {escape(text)}" for n, text in parts)]
    name = command.qualified_name
    return Topic(f"command:{name}", f"/{name}", lines, listed=command.parent is None)


def leaves(command: Command) -> list[app_commands.Command[Any, ..., Any]]:
    found = command.walk_commands() if isinstance(command, app_commands.Group) else [command]
    return [each for each in found if isinstance(each, app_commands.Command)]
