"""What a message means, whatever its wording: the events that it shows, its names and numbers."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from bot.ui.registry import CardRegistry
from tests.support.table import text

_MENTION = re.compile(r"<@!?\d+>")  # sent as a name
_drawn = []


@contextmanager
def recording_cards():
    draw = CardRegistry.draw

    def recorded(registry, thing):
        _drawn.append((thing, card := draw(registry, thing)))
        return card

    with patch.object(CardRegistry, "draw", recorded):
        yield
    _drawn.clear()


def events(message, kind):
    """The events of this class whose whole card is on the message now, in the order drawn."""
    words = text(message)
    shown = (each for each, card in _drawn if isinstance(each, kind) and _is_in(card, words))
    return list(shown)


def event(message, kind):
    """The latest of them. There must be one."""
    found = events(message, kind)
    assert found, f"no {kind.__name__} in: {text(message)}"
    return found[-1]


def showing(messages, kind):
    return [message for message in messages if events(message, kind)]


def card_of(table, kind):
    """The newest public message that shows such an event."""
    return showing(table.public(), kind)[-1]


def shown(table, kind):
    return event(card_of(table, kind), kind)


def missing(message, *facts):
    """Those of these names and numbers that it lacks, as whole words. It takes plain text too."""
    words = message if isinstance(message, str) else text(message)
    return [fact for fact in facts if not _pattern(fact).search(words)]


def mentions(message, *facts):
    return not missing(message, *facts)


def line_with(message, *facts):
    """The first line that has all of these names and numbers. There must be one."""
    words = message if isinstance(message, str) else text(message)
    found = [line for line in words.splitlines() if mentions(line, *facts)]
    assert found, f"no line has {facts} in: {words}"
    return found[0]


def assert_only_in(shown, fact, *, hidden_from):
    """A fact that isn't found where it belongs proves nothing by its absence elsewhere."""
    assert mentions(shown, fact)
    assert hidden_from
    for message in hidden_from:
        assert str(fact) not in (message if isinstance(message, str) else text(message))


def _pattern(fact):
    # A number is no part of a longer one, but may stand in "3d6" or "×5".
    edge = r"\d" if isinstance(fact, int) else r"\w"
    return re.compile(rf"(?<!{edge}){re.escape(str(fact))}(?!{edge})")


def _is_in(card, words):
    parts = [card.title, *card.lines, card.status]
    parts, words = [part.replace("`", "") for part in parts], words.replace("`", "")
    pieces = [piece.strip() for part in parts for piece in _MENTION.split(part.replace("**", ""))]
    return any(pieces) and all(piece in words for piece in pieces)
