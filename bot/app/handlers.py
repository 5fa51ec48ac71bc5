"""Decorators that make a cog's plain method a command, a button's handler or an autocomplete.

The method is handed the campaign as `play`, in place of Discord's interaction.
"""

import inspect
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.app.cog import Cog, View
from bot.interactions.autocomplete import Choices, Command, autocomplete
from bot.interactions.request import ANYONE, Policy
from bot.ui.cards import ButtonAction
from rules.core.events import Event

P = ParamSpec("P")
T = TypeVar("T")
CogT = TypeVar("CogT", bound=Cog[Any, Any])
Method = Callable[Concatenate[CogT, Any, P], T]
Handler = Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]
Suggestions = Callable[..., Mapping[str, str] | Iterable[str]]
SuggestionsT = TypeVar("SuggestionsT", bound=Suggestions)


def on_press(action: ButtonAction) -> Callable[[T], T]:
    """What a button, a menu or a form with this action does. Its last parameter is the `Press`."""

    def mark(method: T) -> T:
        vars(method)["press_action"] = action
        return method

    return mark


def acts(
    policy: Policy = ANYONE, *, on: ButtonAction | None = None
) -> Callable[[Method[CogT, P, Sequence[Event]]], Handler[CogT, P]]:
    """The method is a rule, whose changes are stored. An option called `rolled` gives its dice."""

    def decorate(rule: Method[CogT, P, Sequence[Event]]) -> Handler[CogT, P]:
        @wraps(rule)
        async def handle(
            cog: CogT, interaction: discord.Interaction, /, *press: P.args, **options: P.kwargs
        ) -> None:
            rolled: Any = options.get("rolled")
            await cog.act(interaction, lambda p: rule(cog, p, *press, **options), policy, rolled)

        return on_press(on)(handle) if on else handle

    return decorate


def shows(
    policy: Policy = ANYONE, *, on: ButtonAction | None = None
) -> Callable[[Method[CogT, P, View]], Handler[CogT, P]]:
    """The method returns a private card, an event to draw as one, or a form. Nothing changes."""

    def decorate(view: Method[CogT, P, View]) -> Handler[CogT, P]:
        @wraps(view)
        async def handle(
            cog: CogT, interaction: discord.Interaction, /, *press: P.args, **options: P.kwargs
        ) -> None:
            await cog.show(interaction, lambda play: view(cog, play, *press, **options), policy)

        return on_press(on)(handle) if on else handle

    return decorate


def suggests(
    command: Command, option: str, policy: Policy = ANYONE
) -> Callable[[SuggestionsT], SuggestionsT]:
    """It returns an option's values, or their labels by value. It may ask for `typed`, the text
    so far, and `filled`, the other options. A plain function works too, without `self`."""

    def mark(suggest: SuggestionsT) -> SuggestionsT:
        wanted = inspect.signature(suggest).parameters

        async def offer(
            cog: Cog[Any, Any], interaction: discord.Interaction, typed: str
        ) -> Choices:
            known = {"self": cog, "typed": typed, "filled": interaction.namespace}

            def options(play: Any) -> Mapping[str, str] | Iterable[str]:
                return suggest(**{name: known.get(name, play) for name in wanted})

            return await cog.suggest(interaction, typed, options, policy)

        autocomplete(command, option)(offer)
        return suggest

    return mark
