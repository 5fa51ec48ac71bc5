"""A table of people playing through the real bot, under simcord."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import AsyncMock, patch

from discord import ChannelType
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.demo.simulator import Simulator
from db.admin.migrate import migrate
from db.core.integrity import mark_of_use
from tests.support.dice import ScriptedDice
from tests.support.strictness import Strictness

# Athletics 5, Intelligence 5, Personality 4, Courage 6, Energy Control +3, Teleportation +1.
VOLT = [3, 3, 2, 4, 2, 3, 18, 7, 2, 17, 4]
# Athletics 7, Intelligence 3, Personality 5, Courage 7, Strength +3, Toughness +1.
BRICK = [5, 1, 3, 5, 2, 13, 19, 5, 9, 19, 3]


def text(message):
    """All the words of a message, without bold marks."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, *(field.value for field in embed.fields)]
    return "\n".join(part for part in parts if part).replace("**", "")


def controls(message):
    return [each for each in walk_components(message.components) if "custom_id" in each]


def labels(message):
    return [each["label"] for each in controls(message) if "label" in each]


def options(message):
    found = (option for menu in controls(message) for option in menu.get("options", []))
    return [(option["label"], option.get("description")) for option in found]


def _entered(field, answer):
    picks = (each["value"] for each in field.get("options", []) if answer in each["label"])
    return [next(picks)] if "options" in field else answer


class Seat:
    """One person in one channel. Each action scripts its own dice, and must use them all."""

    def __init__(self, table, member, channel):
        self.table, self.member, self.channel = table, member, channel
        self.id = member.id

    def at(self, channel):
        return Seat(self.table, self.member, channel)

    async def run(self, command, *dice_faces, **options):
        """Returns the bot's answer."""
        return (await self.invoke(command, *dice_faces, **options)).response

    async def invoke(self, command, *dice_faces, **options):
        with self.table.rolling(*dice_faces):
            return await self.member.slash(self.channel, command, **options)

    async def refused(self, command, *dice_faces, **options):
        """The words of a refusal, which must be private and must change nothing."""
        before = self.table.journal_length()
        answer = await self.run(command, *dice_faces, **options)
        assert answer.ephemeral
        assert self.table.journal_length() == before
        return text(answer)

    async def right_click(self, message, name):
        return await self.member.context_menu(self.channel, name, message)

    async def suggestions(self, command, option, typed="", /, **filled):
        found = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in found}

    def _hand(self, message):
        in_dm = self.table.env.backend.get_channel(message.channel_id).guild_id is None
        return self.member.user if in_dm else self.member

    async def press(self, message, label, *dice_faces):
        with self.table.rolling(*dice_faces):
            return (await self._hand(message).click(message, label=label)).response

    async def pick(self, message, label, *dice_faces):
        with self.table.rolling(*dice_faces):
            return self.table.answer_to(await self.choose(message, label))

    async def choose(self, message, label):
        """Choose the first menu option whose label holds this text."""
        menu, option = next(
            (menu, option)
            for menu in controls(message)
            for option in menu.get("options", [])
            if label in option["label"]
        )
        custom_id, values = menu["custom_id"], [option["value"]]
        assert not self.table.strictness.is_selected(message.id, custom_id, values)
        return await self._hand(message).select(message, values, custom_id=custom_id)

    async def fill(self, message, label, *answers):
        """Press a button that opens a form, and submit the form."""
        hand = self._hand(message)
        return await self.submit(await hand.click(message, label=label), *answers, hand=hand)

    async def submit(self, form, *answers, hand=None):
        values = {f"answer{number}": answer for number, answer in enumerate(answers)}
        return (await (hand or self.member).submit_modal(form, values)).response

    async def take(self, card, label, /, *dice_faces, **answers):
        """A button or a menu's option on a card of /play. A form's answers go by their labels."""
        with self.table.rolling(*dice_faces):
            if label in labels(card):
                result = await self.member.click(card, label=label)
            else:
                result = await self.choose(card, label)
            if result.modal:
                fields = {e["label"].lower(): e["component"] for e in result.modal["components"]}
                filled = {
                    fields[name]["custom_id"]: _entered(fields[name], a)
                    for name, a in answers.items()
                }
                result = await self.member.submit_modal(result, filled)
        return self.table.answer_to(result)

    def leave_the_server(self):
        """Without the members intent, the bot is not told."""
        self.table.guild.remove_member(self.member)

    async def undo(self):
        return await self.press(await self.run("gm undo"), "Undo")

    @property
    def dms(self):
        return self.table.messages(self.member.user.dm_channel)


class TimedLog(list):
    """simcord's log of requests, with the moment of each beside it."""

    def __init__(self, env):
        super().__init__()
        self.env, self.timed = env, []

    def append(self, request):
        super().append(request)
        self.timed.append((round(self.env.backend.clock.elapsed), request))


class Table:
    def __init__(self, database):
        self.database = database
        self.forgiven = False  # set by a test that provokes errors on purpose
        self.dice = ScriptedDice()
        self.env = Simulator(database, self.dice)
        self.strictness = Strictness(self.env.backend)

    def lay(self):
        self.env.backend.http_requests = TimedLog(self.env)
        self.requests = self.env.backend.http_requests.timed
        self.guild = self.env.create_guild("Survivors")
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.volt, self.brick = map(self.seat, ["gm", "volt", "brick"])

    def seat(self, name, **options):
        member = self.guild.add_member(self.env.create_user(name), **options)
        return Seat(self, member, self.channel)

    async def begin(self):
        await self.gm.run("campaign start", name="Fellsmore")
        await self.volt.run("character random", *VOLT, name="Volt")
        await self.brick.run("character random", *BRICK, name="Brick")

    @contextmanager
    def rolling(self, *faces):
        self.dice.faces.extend(faces)
        yield
        assert not (faces and self.dice.faces), f"{list(self.dice.faces)} were never thrown"

    def messages(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return [ResponseMessage(self.env, message) for message in stored.values()]

    def public(self, channel=None):
        return [message for message in self.messages(channel) if not message.ephemeral]

    def answer_to(self, result):
        """A menu is redrawn first, so what it brings comes as a follow-up, or as a post."""
        record = result._interaction
        later = [each for each in self.env.backend.messages[record.channel_id] if each > record.id]
        if record.message_id != record.source_message_id or not later:
            return result.response
        requests = reversed(self.env.backend.http_requests)
        request = next(each for each in requests if f"/{record.token}/callback" in each.path)
        if "components" in (request.json.get("data") or {}):
            return result.response
        return ResponseMessage(self.env, self.env.backend.get_message(record.channel_id, later[0]))

    def arrivals(self, channel=None):
        return [each for each in self.public(channel) if "zombies are here" in each.content]

    def last_post(self, message):
        """The body of the latest post to this message's channel."""
        path = f"/channels/{message.channel_id}/messages"
        return [request.json for _, request in self.requests if request.path == path][-1]

    def latest(self, title):
        """The newest public card whose title has these words, and which was not withdrawn."""
        titled = [
            each for each in self.public() if each.embeds and title in (each.embeds[0].title or "")
        ]
        standing = [each for each in titled if "Withdrawn" not in text(each)]
        assert standing, [text(each) for each in self.messages()[-3:]]
        return standing[-1]

    @property
    def board(self):
        return self.latest("⚔️")

    @property
    def results(self):
        return self.latest(": results")

    def pinged(self, message):
        stored = self.env.backend.get_message(message.channel_id, message.id)
        everyone = {"@here"} if stored.mention_everyone else set()
        return {*stored.ping_user_ids, *stored.ping_role_ids, *everyone}

    async def thread(self, name="thread", *seats, private=False, with_the_bot=True):
        """The GM is in it, with these others."""
        kind = ChannelType.private_thread if private else ChannelType.public_thread
        thread = self.env.backend.create_thread(self.channel.id, name, self.gm.id, type=kind.value)
        for member in [*seats, *[self.env.backend.bot_user] * with_the_bot]:
            self.env.backend.add_thread_member(thread.id, member.id)
        await self.env.settle()
        return next(each for each in self.channel.threads if each.id == thread.id)

    def members_of(self, thread):
        backend = self.env.backend
        return backend.get_channel(thread.id).thread_members.keys() - {backend.bot_user.id}

    def archive(self, thread, *, locked=False):
        state = self.env.backend.get_channel(thread.id).thread_metadata
        state.archived, state.locked = True, locked

    async def delete(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    @asynccontextmanager
    async def gateway_delayed(self, seconds):
        """What is done inside reaches the bot this late. Discord's 3 seconds run meanwhile."""
        backend, held = self.env.backend, []
        with patch.object(backend, "emit", lambda *event: held.append(event)):
            yield
        await self.wait(seconds=seconds)
        for event in held:
            backend.emit(*event)
        await self.env.settle()

    async def wait(self, *, minutes=0, seconds=0):
        await self.env.advance_time(minutes * 60 + seconds)

    async def restart(self, *, minutes=0, seconds=0):
        """Stop the bot, let this much time pass, and start a new one on the same database."""
        old = self.env.bot
        await old.scheduler.stop()
        await old.store.close()
        await self.wait(minutes=minutes, seconds=seconds)
        await self.env.restart_bot(self.env.new_bot())

    @asynccontextmanager
    async def all_at_once(self):
        """Whatever is done inside reaches the bot before it has handled any of it."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            yield
        await self.env.settle()

    def fail(self, channel, status, code=0, times=None):
        path = f"/channels/{channel.id}/messages"
        self.env.inject_error("POST", path, status=status, code=code, times=times)

    def close_dms(self, seat):
        self.fail(seat.member.user.dm_channel, 403, 50007)

    def mend(self):
        self.env.backend.faults.clear()

    def check_manners(self):
        self.env.raise_errors()
        silent = [each for each in self.env.backend.interactions.values() if not each.responded]
        assert not silent, "an interaction went unanswered"
        assert [*self.strictness.complaints, *self.strictness.stuck_menus()] == []

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query, parameters).fetchall()

    def journal_length(self):
        return self.sql("SELECT count(*) FROM journal")[0][0]

    def sheet(self, name):
        return json.loads(self.sql("SELECT sheet FROM character WHERE name = ?", name)[0][0])


@cache
def _new_database():
    """Copying one is far quicker than migrating one for each test."""
    with TemporaryDirectory() as folder:
        migrate(path := Path(folder, "new.db"))
        return path.read_bytes()


@asynccontextmanager
async def open_table(database):
    if not database.exists() and not mark_of_use(database).exists():
        database.write_bytes(_new_database())
    table = Table(database)
    async with table.env.running():
        table.lay()
        yield table
    if not table.forgiven:
        table.check_manners()
