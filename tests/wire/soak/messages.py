"""Holding each message at a table against the delivery that it came from, picture and all."""

import json

from bot.ui.cards import Card
from bot.ui.render import message as render
from cogs.games.superdead.combat.picture.battlefield import Battlefield
from tests.support.loopback.messages import text

_STANDING = """
SELECT message_id, card, audience FROM delivery JOIN campaign ON campaign.id = campaign_id
WHERE campaign.channel_id = ? AND card IS NOT NULL
"""


def channels_of(table):
    return [table.channel, *(each.dm for each in [table.gm, *table.players])]


def check_messages(found, discord, table, kind, secrets, since):
    """Each delivery has one message, which is up to date, and each message has a delivery."""
    messages = (each for channel in channels_of(table) for each in channel.messages)
    standing = {each.id: each for each in messages if not (each.ephemeral or each.deleted)}
    for message_id, stored, audience in discord.sql(_STANDING, table.channel.id):
        card = Card.model_validate_json(stored)
        where = f"{card.title!r} at {table.channel.name}"
        found.counts[f"cards owed {kind}"] += 1
        if kind == "with no GM" and audience == "gms":
            found.faults["secret leaked"].append(where)
        if (message := standing.pop(message_id, None)) is None:
            found.faults["card lost"].append(where)
            continue
        if _likeness(message.parts) != _likeness(_as_it_should_be(card)):
            found.faults["card out of date"].append(where)
        if card.picture:
            _check_picture(found, discord, message, card.picture, where)
            drawn = json.dumps(card.picture.subject)
            for secret in filter(drawn.__contains__, secrets):
                found.faults["secret leaked"].append(f"{secret!r} in the picture of {where}")
    for message in (each for each in standing.values() if each.posted_at > since):
        found.faults["stray message"].append(f"{text(message.parts)!r} to {message.channel.name}")


def _as_it_should_be(card):
    parts = render(card.but(portrait=None))
    embeds = [each.to_dict() for each in [parts.get("embed")] if each]
    return {"embeds": embeds, "components": parts["view"].to_components()}


def _likeness(parts):
    """Its title and its controls. Its lines are sent with names and links filled in."""
    rows = parts.get("components", [])
    controls = [each["custom_id"] for row in rows for each in row["components"]]
    return [each.get("title") for each in parts.get("embeds", [])], controls


def _check_picture(found, discord, message, picture, where):
    found.counts["pictures owed"] += 1
    files = message.parts.get("attachments", [])
    if len(files) != 1:
        found.faults["picture doubled" if files else "picture lost"].append(where)
        return
    name, uploaded = files[0]["filename"], discord.rest.files[files[0]["id"]]
    drawn = Battlefield.model_validate(picture.subject).png()
    if picture.replaces(name) or (name == picture.file_name and uploaded != drawn):
        found.faults["picture out of date"].append(where)
