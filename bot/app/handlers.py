"""Decorators that make a cog's method a command, a button's handler or an autocomplete.

The method is handed the campaign as `play`, in place of Discord's interaction. One that is async is
handed the transaction's `session` too. A button's handler gets the button's arguments in order,
each as its annotation says, and may ask for `values`: a menu's picks, or a form's answers.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, NewType, TypeVar

import discord

from bot.actions.pipeline import Step
from bot.app.cog import Cog, View
from bot.interactions.autocomplete import Choices, Command, autocomplete
from bot.interactions.request import ANYONE, Policy
from bot.ui.cards import ButtonAction
from bot.ui.controls import Press
from db.core.session import Session
from rules.core.events import Event
from rules.core.play import AnyPlay

T = TypeVar("T")
Method = Callable[..., T | Awaitable[T]]
Handler = Any  # a coroutine function, whose parameters discord.py reads from its signature
Unsplit = NewType("Unsplit", str)  # a button's arguments, with their commas
Suggestions = Callable[..., Mapping[str, str] | Iterable[str]]
SuggestionsT = TypeVar("SuggestionsT", bound=Suggestions)


def on_press(*actions: ButtonAction) -> Callable[[T], T]:
    """Marks the handler of these actions. It is handed the interaction and the `Press`."""

    def mark(method: T) -> T:
        vars(method)["press_actions"] = actions
        return method

    return mark


def acts(
    policy: Policy = ANYONE, *, on: ButtonAction | None = None
) -> Callable[[Method[Sequence[Event]]], Handler]:
    """The method is a rule, whose changes are stored. An option called `rolled` gives its dice."""
    return _through(
        lambda cog, asked, step, rolled: cog.act_on_record(asked, step, policy, rolled), on
    )


def shows(
    policy: Policy = ANYONE, *, on: ButtonAction | None = None
) -> Callable[[Method[View]], Handler]:
    """The method returns a private card, an event to draw as one, or a form. Nothing changes."""
    return _through(lambda cog, asked, step, _: cog.show_record(asked, step, policy), on)


def _through(
    road: Callable[[Cog[Any, Any], discord.Interaction, Step[Any], Any], Awaitable[object]],
    action: ButtonAction | None,
) -> Callable[[Method[Any]], Handler]:
    def decorate(method: Method[Any]) -> Handler:
        signature, reads_record = inspect.signature(method), inspect.iscoroutinefunction(method)
        # Without `session`, so that two come before the options, as discord.py expects.
        parameters = list(signature.parameters.values())[reads_record:]

        @wraps(method)
        async def handle(
            cog: Any, interaction: discord.Interaction, /, *pressed: Press, **options: Any
        ) -> None:
            given = _arguments(pressed[0], parameters[2:]) if pressed else options

            async def step(session: Session, play: AnyPlay) -> Any:
                if reads_record:
                    return await method(cog, session, play, **given)
                return method(cog, play, **given)

            await road(cog, interaction, step, options.get("rolled"))

        vars(handle)["__signature__"] = signature.replace(parameters=parameters)
        return on_press(action)(handle) if action else handle

    return decorate


def _arguments(press: Press, parameters: Sequence[inspect.Parameter]) -> dict[str, Any]:
    """Arguments that nothing asks for are dropped. They only keep a message's ids apart."""
    named = [each for each in parameters if each.name != "values"]
    whole = any(each.annotation is Unsplit for each in named)
    texts = zip(named, [press.args] if whole else press.args.split(","), strict=False)
    picked = {"values": press.values} if len(named) < len(parameters) else {}
    # A command's own option is annotated with its limits, and is text.
    read = {e.name: e.annotation if isinstance(e.annotation, type) else str for e in named}
    return {each.name: read[each.name](text) for each, text in texts} | picked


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
