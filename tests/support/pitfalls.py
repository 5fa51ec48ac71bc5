"""Messages that Discord takes, and that go wrong for the people who read them."""

import inspect
import json
import re
from functools import cache

from bot.app.cog import Cog

_MENTION = re.compile(r"<@[!&]?(\d+)>")
_BLUE, _EPHEMERAL = 1, 64


def mentioned(content):
    """The people and roles that a private thread lets in, whether or not they may be pinged."""
    return set(map(int, _MENTION.findall(content or "")))


def complaints_about(message):
    content, embeds = message.get("content") or "", json.dumps(message.get("embeds") or [])
    if re.search(r"<@!?\d+>", embeds):
        yield f"A mention in an embed can show as a number: {embeds}"
    if content.strip() and not re.search(r"\w", re.sub("@here", "", _MENTION.sub("", content))):
        yield f"A notification shows the content, and this says nothing: {content}"
    if re.search(r'"url": "https://[a-z]+\.discordapp\.(com|net)/[^"]*attachments/[^"]*\?', embeds):
        yield f"Discord refreshes a link to an attachment only without its parameters: {embeds}"


def complaints_about_a_post(message):
    """For a message as Discord holds it, since a request doesn't say who will see it."""
    if not message.get("guild_id") or message.get("flags", 0) & _EPHEMERAL:
        return
    for each in (e for row in message.get("components") or [] for e in row["components"]):
        if each.get("style") == _BLUE and _is_for_gms(each):
            yield f"Players press what is blue, and this refuses them: {each['label']}"


def _is_for_gms(button):
    return button["label"].startswith("GM") or button["custom_id"].split(":")[1] in _gm_actions()


@cache
def _gm_actions():
    """The actions whose handler has a policy for GMs only."""
    found, cogs = set(), [Cog]
    for cog in cogs:
        cogs += cog.__subclasses__()
        for member in vars(cog).values():
            handler = getattr(member, "callback", member)
            if actions := getattr(handler, "press_actions", ()):
                road = inspect.getclosurevars(handler).nonlocals.get("road")
                if road and inspect.getclosurevars(road).nonlocals["policy"].gm_only:
                    found.update(actions)
    assert found
    return found
