"""Messages that Discord takes, and that go wrong for the people who read them."""

import json
import re

_MENTION = re.compile(r"<@[!&]?(\d+)>")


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
