"""What a test does at the stand-in: seat people, start the bot, and play."""

import asyncio
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager

from aiohttp import web
from discord import InteractionType

from tests.support.loopback.commands import filled_in
from tests.support.loopback.faults import Faults
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.interactions import Interaction
from tests.support.loopback.limits import Limits
from tests.support.loopback.messages import Messages
from tests.support.loopback.processes import Processes
from tests.support.loopback.redirect import HOST
from tests.support.loopback.rest import Rest
from tests.support.loopback.world import BOT, PERMISSIONS, Channel, Guild, Member, snowflake


class Loopback:
    def __init__(self, folder, keep_messages):
        self.deadline = 3  # seconds, to acknowledge an interaction
        self.token_life = 15 * 60
        self.guilds, self.channels, self.members = [], {}, {}
        self.synced = {}
        install = {"scopes": ["applications.commands", "bot"], "permissions": PERMISSIONS}
        installs = {"0": {"oauth2_install_params": install}, "1": {}}
        self.application = {"bot_public": False, "integration_types_config": installs}
        self.gateway_delay = 0  # seconds, which count against the deadline
        self.interactions = {}  # by token, in the order of their dispatch
        self.webhooks = {}  # by token, with any that were deleted
        self.messages = Messages(keep_messages)
        self.faults, self.limits = Faults(), Limits()
        self.gateway, self.rest = Gateway(self.guilds), Rest(self)
        self.identified = self.gateway.identified
        self.processes = Processes(folder)
        self.database, self.sql = self.processes.database, self.processes.sql

    @property
    def commands(self):
        return list(self.synced.values())

    def offered_in(self, channel):
        return {**self.synced, **(channel.guild.synced if channel.guild else {})}

    def guild(self, name="Survivors"):
        self.guilds.append(guild := Guild(name))
        self.gateway.dispatch("GUILD_CREATE", guild.payload)
        return guild

    def channel(self, name="table", guild=None):
        """In a server of its own, unless one is given."""
        channel = Channel(name, guild or self.guild())
        channel.guild.channels.append(channel)
        self.channels[channel.id] = channel
        self.gateway.dispatch("CHANNEL_CREATE", channel.payload)
        return channel

    def thread(self, parent, *members, private=False, with_the_bot=True):
        inside = {member.id for member in members} | ({int(BOT["id"])} if with_the_bot else set())
        thread = Channel("thread", parent.guild, parent=parent, private=private, member_ids=inside)
        thread.guild.channels.append(thread)
        self.channels[thread.id] = thread
        if thread.is_synced:
            self.gateway.dispatch("THREAD_CREATE", thread.payload)
        return thread

    def remove_the_bot_from(self, guild):
        self.guilds.remove(guild)
        guild.synced = {}
        self.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id)})

    async def reset_token(self):
        self.rest.token = "another.token"
        await self.gateway.close(4004)

    def member(self, name):
        member = Member(name)
        self.members[member.id], self.channels[member.dm.id] = member, member.dm
        return member

    async def launch(self, *arguments, **settings):
        """The real command with only these settings. Its stderr is a pipe."""
        return await self.processes.launch(arguments, settings)

    async def command(self, *arguments, **settings):
        """One of the host's commands. Returns its status, and all that it wrote."""
        process = await self.processes.launch(arguments, settings, STDOUT, PIPE)
        said, _ = await process.communicate()
        return process.returncode, said.decode()

    async def start(self, **settings):
        """The bot on `database`, connected and with its commands. It writes to `processes.log`."""
        before = self.gateway.identifies
        process = await self.processes.host(settings)
        await self.until(
            lambda: (
                (self.gateway.identifies > before and self.synced) or process.returncode is not None
            )
        )
        assert process.returncode is None, self.processes.log
        return process

    async def until(self, condition, seconds=60):
        """Returns what the condition gave, once that is true."""
        async with asyncio.timeout(seconds):
            while not (result := condition()):  # noqa: ASYNC110 (it may be about the database)
                await asyncio.sleep(0.02)
        return result

    def upload(self, name, data):
        """A file to give to a command."""
        self.rest.files[key := str(snowflake())] = data
        url = f"http://{HOST}:{self.processes.port}/files/{key}"
        return {"id": key, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    def send(self, member, channel, command, /, **options):
        """This and the two below return the interaction at once."""
        data = filled_in(self.offered_in(channel), command, options)
        return self._dispatch(InteractionType.application_command, command, member, channel, data)

    def type(self, member, channel, command, option, typed="", /, **filled):
        data = filled_in(
            self.offered_in(channel), command, {**filled, option: typed}, focused=option
        )
        return self._dispatch(InteractionType.autocomplete, command, member, channel, data)

    def right_click(self, member, message, name):
        key, command = str(message.id), self.synced[name]
        data = {"id": command["id"], "name": name, "type": command["type"], "target_id": key}
        data["resolved"] = {"messages": {key: message.payload}}
        kind = InteractionType.application_command
        return self._dispatch(kind, name, member, message.channel, data)

    def tap(self, member, message, label):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        kind = InteractionType.component
        return self._dispatch(kind, label, member, message.channel, data, message)

    def pick(self, member, message, label):
        """None if the menu shows that option already, since the client then sends nothing."""
        value = next(each["value"] for each in message.menu["options"] if label in each["label"])
        if message.selected == value:
            return None
        message.selected = value
        data = {"component_type": 3, "custom_id": message.menu["custom_id"], "values": [value]}
        return self._dispatch(
            InteractionType.component, label, member, message.channel, data, message
        )

    def use(self, member, message, control, values=None):
        """Any of a message's buttons or menus. A menu's pick is its first, unless given."""
        data = {"component_type": control["type"], "custom_id": control["custom_id"]}
        if "options" in control:
            first = control["options"][: control["min_values"] or 1]
            data["values"] = values or [each["value"] for each in first]
        return self._dispatch(InteractionType.component, "", member, message.channel, data, message)

    def submit(self, asked, *answers):
        """The form that an interaction opened."""
        labels = []
        for label, answer in zip(asked.form["components"], answers, strict=True):
            field = {name: label["component"][name] for name in ("type", "custom_id")}
            field |= {"values": [answer]} if "options" in label["component"] else {"value": answer}
            labels.append({"type": label["type"], "component": field})
        data = {"custom_id": asked.form["custom_id"], "components": labels}
        kind = InteractionType.modal_submit
        return self._dispatch(kind, "", asked.member, asked.channel, data, asked.pressed)

    async def paste(self, member, channel, command, option, typed, /, **others):
        """Runs a command as it is after a paste or an edit: a suggestion's label is its value."""
        label, *_ = await self.suggestions(member, channel, command, option, typed)
        return await self.run(member, channel, command, **{option: label}, **others)

    async def run(self, member, channel, command, /, **options):
        """Returns the bot's answer."""
        return await self.send(member, channel, command, **options).answer()

    async def suggestions(self, member, channel, command, option, typed="", /, **filled):
        interaction = self.type(member, channel, command, option, typed, **filled)
        await interaction.answer()
        return interaction.choices

    async def press(self, member, message, label):
        return await self.tap(member, message, label).answer()

    def replay(self, interaction):
        self.gateway.dispatch("INTERACTION_CREATE", interaction.payload)

    def _dispatch(self, kind, name, member, channel, data, pressed=None):
        interaction = Interaction(kind, name, member, channel, data, self.deadline, pressed)
        self.interactions[interaction.token] = interaction
        if self.gateway_delay:
            asyncio.get_running_loop().call_later(self.gateway_delay, self.replay, interaction)
        else:
            self.replay(interaction)
        return interaction


@asynccontextmanager
async def open_loopback(folder, *, seconds=120, keep_messages=True):
    """Without `keep_messages`, only each channel's last ten keep their words. Times are kept."""
    discord = Loopback(folder, keep_messages)
    app = web.Application(client_max_size=25 << 20)
    app.add_routes([web.get("/ws", discord.gateway.serve), *discord.rest.table()])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, HOST, 0, backlog=4096).start()
    discord.processes.port = runner.addresses[0][1]
    discord.gateway.url = f"ws://{HOST}:{discord.processes.port}/ws"
    try:
        async with asyncio.timeout(seconds):
            yield discord
        assert discord.rest.complaints == []
    finally:
        await discord.processes.kill_all()
        discord.faults.mend()
        await runner.cleanup()
