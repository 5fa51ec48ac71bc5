"""`/say`."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.api import permissions
from bot.app.handlers import on_press, shows, suggests
from bot.interactions.request import ANYONE
from bot.ui.controls import Form, Press
from cogs.kit.options import Name
from cogs.voices.cards import actions
from cogs.voices.cards import posts as cards
from cogs.voices.cog import VoicesCog, check_may_post
from db.core.session import Session
from db.queries import stash
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.voices import posts, speakers


class Saying(VoicesCog):
    @app_commands.command(description="Speak as your character, or as a GM, as anyone")
    @app_commands.rename(speaker="as")
    @app_commands.describe(
        text="Dice such as [[2d6]] are rolled. Leave it out to write a long post",
        speaker="Another of yours; for a GM, any NPC or the narrator",
    )
    async def say(
        self,
        interaction: discord.Interaction,
        text: Range[str, 1, posts.MAX_TEXT] | None = None,
        speaker: Name | None = None,
    ) -> None:
        def open_form(play: AnyPlay) -> Form:
            check_may_post(interaction)
            name = speakers.find(play, speaker).name
            has_a_choice = play.by_gm or len(speakers.offered(play)) > 1
            return cards.form(name, ["", name] if has_a_choice else [""])

        if text is None:
            await self.show(interaction, open_form)
        else:
            await self.act(interaction, lambda play: _say(interaction, play, text, speaker))

    @suggests(say, "speaker")
    def speakers(self, play: AnyPlay) -> list[str]:
        return speakers.offered(play)

    @on_press(actions.POST_SEND)
    async def send(self, interaction: discord.Interaction, press: Press) -> None:
        async def say(_session: Session, play: AnyPlay) -> list[Event]:
            text, *name = press.values
            return _say(interaction, play, text, "".join(name).strip() or None)

        await self.act_on_form(interaction, press, say, ANYONE)

    @shows(on=actions.POST_MEND)
    async def mend(self, session: Session, play: AnyPlay, key: str) -> Form:
        if (kept := await stash.get(session, key, play.member_id, play.now)) is None:
            raise Refusal("I keep a draft for a day, and that one has lapsed. Use /say again.")
        answers, message_id = kept.content["answers"], kept.content["message_id"]
        if message_id:
            return cards.edit_form(int(message_id), answers[0])
        return cards.form(speakers.find(play, None).name, answers)


def _say(
    interaction: discord.Interaction, play: AnyPlay, text: str, name: str | None
) -> list[Event]:
    check_may_post(interaction)
    as_card = not interaction.app_permissions.is_superset(permissions.FOR_VOICES)
    cards.check_length(post := posts.say(play, text, name, as_card=as_card))
    return [post]
