"""The builder, the roll tray, and the buttons on results and sheets."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.app.handlers import Unsplit, acts, on_press, shows
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
from cogs.games.undead import steps
from cogs.games.undead.cards import actions, builder
from cogs.games.undead.cards.pickers import asks, use_choice
from cogs.games.undead.cards.tray import tray_card
from cogs.games.undead.cards.tray_picks import Tray
from cogs.games.undead.cog import UndeadCog
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.undead.heroes import creation
from rules.games.undead.model.book import USES
from rules.games.undead.model.state import UndeadPlay
from rules.games.undead.rolls import abilities, assists, teamwork


class Presses(UndeadCog):
    @shows(on=actions.PICK)
    def pick(self, play: UndeadPlay, args: Unsplit, values: Sequence[str]) -> Card | Form:
        picks = [*filter(None, args.split(",")), *values]
        draft = creation.draft(play, picks)
        return builder.drafted(draft) if draft.options else builder.name_form(picks)

    @acts(on=actions.FINISH)
    def finish(self, play: UndeadPlay, picks: Unsplit, values: Sequence[str]) -> list[Event]:
        return creation.finish(play, picks.split(","), values)

    @acts(on=actions.PAPER)
    def type_in(self, play: UndeadPlay, values: Sequence[str]) -> list[Event]:
        return creation.type_in(play, values)

    @shows(on=actions.TRAY)
    def adjust(self, play: UndeadPlay, args: Unsplit, values: Sequence[str]) -> Card:
        part, _, packed = args.partition(";")
        tray = Tray.read(packed).but(part, values)
        who = characters.pressed_for(play, tray.character_id)
        return tray_card(play, replace(tray, character_id=who.id), part)

    @acts(on=actions.THROW)
    def throw(self, play: UndeadPlay, args: Unsplit) -> list[Event]:
        tray = Tray.read(args)
        who = characters.pressed_for(play, tray.character_id)
        attempt = tray.attempt(play, who)
        if tray.kind == "join":
            return teamwork.join(play, teamwork.ROLLS.by_id(play, tray.task), who, attempt)
        rule = teamwork.team_up if tray.kind == "team" else assists.roll_or_ask
        return rule(play, who, attempt)

    @shows(on=actions.OFFER)
    def open_picker(
        self, play: UndeadPlay, step: str, character_id: str, body: int = 0
    ) -> Card | Form:
        return steps.picker(play, characters.pressed_for(play, character_id), step, body)

    @on_press(actions.USE)
    async def pick_use(self, interaction: discord.Interaction, press: Press) -> None:
        name = press.values[0]
        if (use := USES.get(name)) and asks(use):
            await self.show(
                interaction, lambda p: use_choice(p, characters.pressed_for(p, press.args), use)
            )
            return
        await self.act(
            interaction, lambda p: abilities.use(p, characters.pressed_for(p, press.args), name)
        )

    @acts(on=actions.DO)
    def take_step(self, play: UndeadPlay, args: Unsplit, values: Sequence[str]) -> list[Event]:
        step, character_id, *given = args.split(",")
        return steps.take(play, characters.pressed_for(play, character_id), step, [*given, *values])

    @acts(on=actions.JOIN)
    def join(self, play: UndeadPlay, group_id: str) -> list[Event]:
        group = teamwork.ROLLS.by_id(play, group_id)
        return teamwork.join(play, group, characters.acting(play, None))

    @acts(on=actions.SETTLE)
    def settle(self, play: UndeadPlay, group_id: str) -> list[Event]:
        return teamwork.settle(play, group_id)

    @acts(on=actions.ASSIST)
    def answer(self, play: UndeadPlay, assist_id: str, how: str) -> list[Event]:
        answers = {"agree": assists.agree, "decline": assists.decline, "alone": assists.go_alone}
        return answers[how](play, assist_id)
