"""The twin test: play twice with different secret dice, and compare what people can see."""

import json
import re
from dataclasses import dataclass

from tests.support.table import Table, open_table

_DISCORD_ID = re.compile(r"\d{17,20}")
_RANDOM_ID = re.compile(r"\b(?:[0-9a-f]{16}|[0-9a-f]{10}(?<!t:\d{10}))\b")


@dataclass
class Views:
    players: list[str]
    gm: list[str]


async def play_twins(tmp_path, game, *secrets, begin=Table.begin, no_gm=False):
    """`game(table, secret)` is played once for each secret. Players must see no difference."""
    views = []
    for number, secret in enumerate(secrets):
        async with open_table(tmp_path / f"twin{number}.db") as table:
            await begin(table)
            table.offer_every_game()
            await game(table, secret)
            views.append(_views(table))
    first, *others = views
    assert first.players
    for other in others:
        assert other.players == first.players, "the players saw a difference"
        assert (other.gm == first.gm) is no_gm


def _views(table):
    """Every request that the bot made, with its time, sorted by who could see the result."""
    backend, gm = table.env.backend, table.gm
    gm_dms = f"/channels/{gm.member.user.dm_channel.id}/"
    gm_tokens = {
        each.token
        for each in backend.interactions.values()
        if each.user_id == gm.id and not _is_public(backend, each)
    }
    views = Views([], [])
    for moment, request in table.requests:
        if request.method == "GET" or request.path.startswith(("/users/@me", "/applications")):
            continue  # a lookup, opening a DM and syncing commands show nothing
        body = {key: value for key, value in (request.json or {}).items() if key != "nonce"}
        token = next(
            (part for part in request.path.split("/") if part in backend.interaction_tokens), None
        )
        private = gm_dms in request.path or token in gm_tokens
        path = request.path.replace(token, "token") if token else request.path
        line = f"{moment} {request.method} {path} {json.dumps(body, ensure_ascii=False)}"
        (views.gm if private else views.players).append(line)
    for message in (
        m for channel in table.guild.channels.values() for m in table.messages(channel)
    ):
        stored = backend.get_message(message.channel_id, message.id)
        files = [backend.cdn.get(each["url"]).decode("latin-1") for each in stored.attachments]
        seen = any(stored.visible_to(seat.id) for seat in (table.volt, table.brick))
        (views.players if seen else views.gm).extend(files)
    return Views(_masked(views.players), _masked(views.gm))


def _is_public(backend, interaction):
    if interaction.guild_id is None:
        return False
    stored = backend.messages.get(interaction.channel_id, {})
    sent = [stored.get(each) for each in [interaction.message_id, *interaction.followup_ids]]
    return any(message and not message.is_ephemeral for message in sent)


def _masked(lines):
    """Ids are numbered in order of appearance, so that a different person still shows."""
    seen = {}

    def mask(match):
        return f"id{seen.setdefault(match[0], len(seen))}"

    return [_RANDOM_ID.sub(mask, _DISCORD_ID.sub(mask, line)) for line in lines]
