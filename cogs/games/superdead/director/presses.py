"""Starting a game with no GM, and every button in it."""

from collections.abc import Sequence

import discord

from bot.app.handlers import Unsplit, acts, on_press, shows
from bot.interactions.request import GM_OR_ORGANISER, GM_OR_TABLE, WHOLE_RECORD, Policy
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
from cogs.campaigns.book import gathering
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.director.cards import heroes as hero_cards
from cogs.games.superdead.director.cards import play as play_cards
from cogs.games.superdead.director.cards import scenes as cards
from cogs.kit import channel_checks, logs
from db.core.schema import EntryKind
from db.core.session import Session
from rules.campaigns import characters, members
from rules.core.events import Event
from rules.games.superdead.director import choosing, joining, pacing, skipping
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.model.state import SuperPlay

_STARTING = Policy(starts=SUPER_DEAD, kind=EntryKind.BARRIER)
_TAKING_OVER = Policy(gm_only=True, with_no_gm="organiser", kind=EntryKind.BARRIER)


class StoryPresses(SuperDeadCog):
    @on_press(actions.STORY_START)
    async def play_now(self, interaction: discord.Interaction, _press: Press) -> None:
        async def start(session: Session, play: SuperPlay) -> list[Event]:
            await channel_checks.check_starter(session, interaction)
            return joining.start(play)

        if await self.act_on_record(interaction, start, _STARTING):
            await channel_checks.check_permissions(interaction)

    @acts(on=actions.STORY_CHOOSE)
    def choose(self, play: SuperPlay, serial: int, key: str, surge: int) -> list[Event]:
        return choosing.choose(play, serial, key, surge)

    @shows(on=actions.STORY_OTHER)
    def other_ways(self, play: SuperPlay, serial: int) -> Card:
        return cards.other_ways(serial, choosing.other_ways(play, serial))

    @shows(on=actions.STORY_PLAN)
    def ask_plan(self, play: SuperPlay, serial: int, values: Sequence[str]) -> Form:
        choosing.other_ways(play, serial)
        return cards.plan_form(serial, values[0])

    @acts(on=actions.STORY_IMPROVISE)
    def improvise(self, play: SuperPlay, args: Unsplit, values: Sequence[str]) -> list[Event]:
        serial, _, using = args.partition(",")
        return choosing.improvise(play, int(serial), using, values[0])

    @acts(on=actions.STORY_GO_ON)
    def go_on(self, play: SuperPlay, wait: str) -> list[Event]:
        return pacing.go_on(play, wait)

    @acts(GM_OR_TABLE, on=actions.STORY_SKIP)
    def skip(self, play: SuperPlay) -> list[Event]:
        return skipping.skip(play)

    @acts(on=actions.STORY_JOIN)
    def join(self, play: SuperPlay) -> list[Event]:
        return joining.join(play)

    @acts(on=actions.STORY_STEP_UP)
    def step_up(self, play: SuperPlay, values: Sequence[str]) -> list[Event]:
        return joining.take_survivor(play, values[0])

    @acts(on=actions.STORY_REROLL)
    def reroll(self, play: SuperPlay, hero_id: str) -> list[Event]:
        return joining.reroll(play, hero_id)

    @shows(on=actions.STORY_ASK_NAME)
    def ask_name(self, play: SuperPlay, hero_id: str) -> Form:
        return hero_cards.name_form(characters.acting_id(play, hero_id))

    @acts(on=actions.STORY_RENAME)
    def rename(self, play: SuperPlay, hero_id: str, values: Sequence[str]) -> list[Event]:
        return joining.rename(play, hero_id, values[0])

    @acts(on=actions.STORY_USES)
    def pick_uses(self, play: SuperPlay, power: Unsplit, values: Sequence[str]) -> list[Event]:
        return joining.pick_uses(play, power, values)

    @shows(on=actions.STORY_ASK_WORDS)
    def ask_words(self, play: SuperPlay, hero_id: str) -> Form:
        return hero_cards.words_form(joining.speaker(play, hero_id))

    @acts(on=actions.STORY_WORDS)
    def last_words(self, play: SuperPlay, hero_id: str, values: Sequence[str]) -> list[Event]:
        return joining.last_words(play, hero_id, values[0])

    @shows(WHOLE_RECORD, on=actions.STORY_SECRETS)
    async def secrets(self, session: Session, play: SuperPlay, number: int) -> Card:
        """Once another story has begun, only the one that ended."""
        if story(play).over:
            card = await gathering.log(self.bot, session, play, secrets=True)
        else:
            card = await logs.recap(session, play, number, secrets=True)
        return card.but(status="🔒 marks what was kept from you.")

    @shows(GM_OR_ORGANISER, on=actions.STORY_ORGANISE)
    def organise(self, play: SuperPlay) -> Card:
        return play_cards.organisers_tools(play)

    @shows(GM_OR_ORGANISER, on=actions.STORY_ASK_TAKE_OVER)
    def ask_to_take_over(self, _play: SuperPlay) -> Card:
        return play_cards.taking_over()

    @acts(_TAKING_OVER, on=actions.STORY_TAKE_OVER)
    def become_the_gm(self, play: SuperPlay) -> list[Event]:
        return members.become_the_gm(play)
