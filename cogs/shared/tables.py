"""Rolling on a game's tables, and a GM's own."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.app.client import Bot
from bot.app.cog import SharedCog
from bot.app.handlers import Unsplit, acts, on_press, shows, suggests
from bot.interactions.request import ANYWHERE, GM_ONLY, ActionRequest
from bot.interactions.responder import Offer, answering, refusal_card
from bot.interactions.uploads import download
from bot.ui.cards import MAX_OPTIONS, Card
from bot.ui.controls import Form, Press, Question
from cogs.kit.options import Name, Rolled
from cogs.shared.cards import actions, table_questions
from cogs.shared.cards import tables as cards
from db.core.session import Session
from db.queries import journal, stash
from rules.core.events import Event
from rules.core.likeness import key_in
from rules.core.parsing import fingerprint
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.tables import collection, reading
from rules.tables.drafts import Draft

_SHOWABLE = 100  # of the latest secrets


class Tables(SharedCog):
    group = app_commands.Group(name="table", description="Random tables")

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._reading_a_file = asyncio.Lock()  # several threads at once would slow everyone's play

    @group.command(description="Roll on a table. A GM's roll is private")
    @app_commands.describe(name="Which table", public="GM: show the result at once")
    @acts(ANYWHERE)
    def roll(
        self, play: AnyPlay, name: Name, public: bool = False, rolled: Rolled | None = None
    ) -> list[Event]:
        return collection.roll(play, name, public=public)

    @acts(GM_ONLY, on=actions.TABLE_SHOW)
    async def show_result(self, session: Session, play: AnyPlay, key: str) -> list[Event]:
        return collection.show(await _secret_roll(session, play, key))

    @shows(GM_ONLY, on=actions.TABLE_ASK_FOES)
    def ask_foes(self, play: AnyPlay, key: str) -> Form:
        return Form(
            "A fight",
            actions.TABLE_FIGHT,
            [Question("Against whom?", "3 criminals, 2 shamblers", 500)],
            key,
        )

    @acts(GM_ONLY, on=actions.TABLE_FIGHT)
    async def fight(
        self, session: Session, play: AnyPlay, key: str, values: Sequence[str]
    ) -> list[Event]:
        rolled = await _secret_roll(session, play, key)
        play = play.at(rolled.channel_id or play.channel_id)
        assert play.game.encounters is not None
        return play.game.encounters.fight(play, next(iter(values), rolled.foes or ""))

    @group.command(name="list", description="See the tables, or the rows of one")
    @app_commands.describe(name="Leave it out to list them all")
    @shows(ANYWHERE)
    def list_tables(self, play: AnyPlay, name: Name | None = None) -> Card:
        return self._page(play, name, 0)

    @shows(ANYWHERE, on=actions.TABLE_PAGE)
    def turn_page(self, play: AnyPlay, args: Unsplit) -> Card:
        key, number = args.split(":")
        names = {fingerprint(name): name for name in self._names(play)}
        if key and key not in names:
            raise Refusal("That table is no longer on the list. /table list shows what is.")
        return self._page(play, names.get(key), int(number))

    @group.command(description="Add a table of your own, by pasting rows or from a file (GM)")
    @app_commands.describe(
        name="What to call it",
        file="Text, CSV, Markdown, .xlsx or a Foundry RollTable. Leave it out to paste",
        replace="Change the table of yours that has this name",
    )
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        file: discord.Attachment | None = None,
        replace: bool = False,
    ) -> None:
        def form(play: AnyPlay) -> Form:
            collection.check_name(play, name, replace=replace)
            old = play.state.tables.get(key_in(play.state.tables, name))
            return cards.paste_form(name, reading.write_rows(old) if old else "", replace=replace)

        async def read(attached: discord.Attachment) -> Draft:
            data = await download(attached, reading.MAX_BYTES)
            async with self._reading_a_file:
                return await asyncio.to_thread(reading.read_file, name, data)

        if file is None:
            await self.show(interaction, form, GM_ONLY)
        else:
            await self._add(interaction, name, lambda: read(file), replace=replace)

    @on_press(actions.TABLE_PASTE)
    async def paste(self, interaction: discord.Interaction, press: Press) -> None:
        (name, text), replace = press.values, press.args == "1"
        await self._add(
            interaction,
            name,
            lambda: asyncio.to_thread(reading.read_table, name, text),
            replace=replace,
            pasted=text,
        )

    @on_press(table_questions.CHOOSE)
    async def choose(self, interaction: discord.Interaction, press: Press) -> None:
        key, _, pressed = press.args.partition(":")

        async def keep(session: Session, play: AnyPlay) -> list[Event]:
            kept = await stash.get(session, key, play.member_id, play.now)
            if kept is None:
                raise Refusal("I no longer have those rows. Give them again with /table add.")
            draft = Draft.model_validate(kept.content["drafts"][int(pressed or press.values[0])])
            return collection.add(play, draft, replace=kept.content["replace"])

        await self.act_on_record(interaction, keep, GM_ONLY)

    @shows(GM_ONLY, on=actions.TABLE_MEND)
    async def mend(self, session: Session, play: AnyPlay, key: str) -> Form:
        kept = await stash.get(session, key, play.member_id, play.now)
        if kept is None:
            raise Refusal("I no longer have those rows. Paste them again with /table add.")
        return cards.paste_form(**kept.content)

    @group.command(description="Let players read and roll a table, or stop them (GM)")
    @app_commands.describe(name="Which table", shared="False keeps it to the GMs")
    @acts(GM_ONLY)
    def share(self, play: AnyPlay, name: Name, shared: bool = True) -> list[Event]:
        return collection.share(play, name, shared=shared)

    @group.command(description="Remove a table of your own (GM)")
    @app_commands.describe(name="Which table")
    @acts(GM_ONLY)
    def remove(self, play: AnyPlay, name: Name) -> list[Event]:
        return collection.remove(play, name)

    @suggests(roll, "name", ANYWHERE)
    @suggests(list_tables, "name", ANYWHERE)
    @suggests(share, "name", ANYWHERE)
    def names(self, play: AnyPlay) -> Iterable[str]:
        return self._names(play)

    @suggests(remove, "name", GM_ONLY)
    def own_names(self, play: AnyPlay) -> Iterable[str]:
        return collection.own_names(play)

    async def _add(
        self,
        interaction: discord.Interaction,
        name: str,
        read: Callable[[], Awaitable[Draft]],
        *,
        replace: bool,
        pasted: str | None = None,
    ) -> None:
        """The rows are read outside any transaction, and only for someone who may add them."""

        async def may_add(_session: Session, play: AnyPlay) -> int:
            collection.check_name(play, name, replace=replace)
            return play.campaign_id

        async def may_keep(_session: Session, play: AnyPlay) -> None:
            collection.check_draft(play, draft, replace=replace)

        request = ActionRequest.of(interaction)
        campaign_id = request.campaign_id
        async with answering(interaction):
            try:
                campaign_id = await self.bot.pipeline.read(request, None, GM_ONLY, may_add)
                draft = await read()
                await self.bot.pipeline.read(request, None, GM_ONLY, may_keep)
            except Refusal as refusal:
                card = refusal_card(refusal)
                if isinstance(refusal, reading.Unclear):
                    offered = refusal.readings[:MAX_OPTIONS]
                    choice = {"drafts": [n.draft.model_dump() for n in offered], "replace": replace}
                    key = await self._stash(interaction, campaign_id, choice)
                    card = table_questions.question(refusal.readings, refusal.faults, key)
                if pasted is not None:
                    # Discord has closed the form, and what was typed would go with it.
                    typed = {"name": name, "text": pasted, "replace": replace}
                    card = cards.mendable(card, await self._stash(interaction, campaign_id, typed))
                raise Offer(card.but(campaign_id=campaign_id)) from refusal
            await self.act(
                interaction, lambda play: collection.add(play, draft, replace=replace), GM_ONLY
            )

    async def _stash(
        self, interaction: discord.Interaction, campaign_id: int | None, content: dict[str, Any]
    ) -> str:
        async with self.bot.store.write() as session:
            return stash.put(session, campaign_id, interaction.user.id, content, utcnow())

    def _names(self, play: AnyPlay) -> list[str]:
        return [table.name for table in collection.within_reach(play).values()]

    def _page(self, play: AnyPlay, name: str | None, page: int) -> Card:
        if name is None:
            return cards.index(play, page)
        table = collection.find(play, name)
        return cards.rows(table, page, shared=collection.is_shared(play, table))


async def _secret_roll(session: Session, play: AnyPlay, key: str) -> collection.RolledInSecret:
    for entry in await journal.latest_secrets(session, play.campaign_id, _SHOWABLE):
        for record in entry.events:
            if record["event"].get("roll_id") == key:
                return collection.RolledInSecret.model_validate(record["event"])
    raise Refusal("That roll is too old to use, or was undone. Tell the table yourself.")
