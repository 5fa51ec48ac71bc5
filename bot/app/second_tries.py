"""Keeping a refused request, for a button that runs it again: allowed anyway, or as was meant."""

import re
from dataclasses import asdict, replace
from typing import Any

import discord
from discord.utils import utcnow

from bot.actions.pipeline import Stopped
from bot.app import running
from bot.app.client import Bot
from bot.interactions.request import ALLOW_ANYWAY, AS_MEANT
from bot.interactions.responder import Offer, refusal_card
from bot.ui.cards import Button, new_prompt
from bot.ui.controls import Press, press_of
from db.queries import stash
from rules.core.refusal import Barred, Refusal

Request = dict[str, Any]

_BETWEEN_ITEMS = re.compile(r"([,;\n])")


async def offer(bot: Bot, interaction: discord.Interaction, stopped: Stopped) -> Refusal:
    async def keep(request: Request) -> str:
        async with bot.store.write() as session:
            return stash.put(session, stopped.campaign_id, interaction.user.id, request, utcnow())

    request, refusal = _request_of(interaction), stopped.refusal
    # A member or a file can't be kept.
    if not all(isinstance(value, str | int | float) for value in _answers(request).values()):
        return refusal
    if isinstance(refusal, Barred):
        key, card = await keep(request), refusal_card(refusal)
        buttons = [Button(label="Allow anyway", action=ALLOW_ANYWAY, args=key, style="danger")]
    elif _where_typed(request, refusal.typed) is None:
        return refusal
    else:
        meanings = {guess: guess for guess in refusal.guesses}
        meanings |= {"Keep as typed": f'"{refusal.typed}"'} if refusal.if_kept else {}
        key = await keep({**request, "typed": refusal.typed, "meanings": [*meanings.values()]})
        card, prompt = refusal_card(Refusal(refusal.with_buttons)), new_prompt()
        buttons = [
            Button(label=label, action=AS_MEANT, args=f"{key},{place}", prompt=prompt)
            for place, label in enumerate(meanings)
        ]
    return Offer(card.but(campaign_id=stopped.campaign_id, rows=[buttons]))


async def run_again(bot: Bot, interaction: discord.Interaction, args: str) -> None:
    """It goes down the same road as before, where Allow anyway's press marks it as overruling."""
    key, _, meaning = args.partition(",")
    async with bot.store.read() as session:
        kept = await stash.get(session, key, interaction.user.id, utcnow())
    if kept is None:
        raise Refusal("That offer has lapsed. Try the action again.")
    request = kept.content
    if meaning:
        request = _reworded(request, request["typed"], request["meanings"][int(meaning)])
    interaction.extras["request"] = request
    if "press" in request:
        press = Press(**request["press"])
        await bot.presses[press.action](interaction, press)
        return
    await running.run(interaction, request["command"], request["options"])


def _request_of(interaction: discord.Interaction) -> Request:
    running_again: Request | None = interaction.extras.get("request")
    if running_again:
        return running_again
    if press := press_of(interaction):
        return {"press": asdict(press)}
    assert interaction.command is not None
    options = dict(iter(interaction.namespace))
    return {"command": interaction.command.qualified_name, "options": options}


def _answers(request: Request) -> dict[Any, Any]:
    """A command's options by name, or a form's answers by place."""
    return dict(enumerate(request["press"]["values"]) if "press" in request else request["options"])


def _whole_words(typed: str) -> re.Pattern[str]:
    words = r"\s+".join(map(re.escape, typed.split()))
    return re.compile(rf'(?<![\w"]){words}(?![^\W\d]|")')


def _where_typed(request: Request, typed: str) -> Any:
    """None unless just one answer holds it."""
    answers, pattern = _answers(request), _whole_words(typed)
    holding = [at for at, text in answers.items() if isinstance(text, str) and pattern.search(text)]
    return holding[0] if len(holding) == 1 else None


def _reworded(request: Request, typed: str, meant: str) -> Request:
    answers, pattern, at = _answers(request), _whole_words(typed), _where_typed(request, typed)
    items = [answers[at]] if _BETWEEN_ITEMS.search(typed) else _BETWEEN_ITEMS.split(answers[at])
    # Of "baseball bat, bat", it is the second that was in doubt.
    place = items.index(min(filter(pattern.search, items), key=len))
    items[place] = pattern.sub(lambda _: meant, items[place], count=1)
    answers[at] = "".join(items)
    if "press" in request:
        return {"press": asdict(replace(Press(**request["press"]), values=[*answers.values()]))}
    return {"command": request["command"], "options": answers}
