"""Holding the database and the stand-in's own record against what the moves should have left."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from bot.ui.cards import Tone
from tests.support.loopback.messages import LOADING, text
from tests.wire.soak.messages import channels_of, check_messages
from tests.wire.soak.moves import BITE_SECRETS
from tests.wire.soak.stories import HIDDEN
from tests.wire.tables import errors_in


@dataclass
class Findings:
    counts: Counter = field(default_factory=Counter)
    faults: defaultdict = field(default_factory=lambda: defaultdict(list))  # by kind


def audit(discord, moves, fights=(), stories=()):
    found, journal = Findings(), defaultdict(list)
    since = moves[0].interaction.dispatched_at
    secrets = {secret for move in moves for secret in move.secrets}
    # First, since a story's timers go on firing while the rest is checked.
    for kind, tables in [("in a fight", fights), ("with no GM", stories)]:
        for table in tables:
            check_messages(found, discord, table, kind, secrets, since)
    for interaction_id, events in discord.sql("SELECT interaction_id, events FROM journal"):
        journal[interaction_id].append(events)
    for move in moves:
        _check_journal(found, move.interaction, len(journal[move.interaction.id]))
    stored = [move for move in moves if journal[move.interaction.id]]
    owed = Counter(
        replace(each, words=each.words or _title_and_dice(journal[move.interaction.id][0]))
        for move in stored
        for each in move.owed
    )
    for each, count in owed.items():
        _check_shown(found, each, count)
    _check_redraws(found, stored)
    _check_secrets(found, discord, moves, fights)
    checked = {channel for table in [*fights, *stories] for channel in channels_of(table)}
    others = [each for each in discord.channels.values() if each not in checked]
    _check_strays(found, others, owed, since)
    if (integrity := discord.sql("PRAGMA integrity_check")) != [("ok",)]:
        found.faults["database damaged"] += integrity
    written = discord.processes.log + str(discord.sql("SELECT * FROM delivery"))
    if any(token in written for token in discord.webhooks):
        found.faults["secret leaked"].append("a webhook's token")
    for line in errors_in(discord.processes.log):
        found.faults["error logged"].append(line)
    return found


def _check_journal(found, interaction, entries):
    answer = interaction.original
    if answer is None or answer.flags & LOADING:
        fate = "unanswered, and stored" if entries else "unanswered, and not stored"
        allowed = (0, 1)
    elif answer.ephemeral and answer.parts["embeds"][0]["color"] == Tone.WARNING:
        fate, allowed = "refused", (0,)
    else:
        fate, allowed = "acknowledged", (1,)
    found.counts[f"actions {fate}"] += 1
    if entries not in allowed:
        found.faults["journal wrong"].append(f"{interaction} was {fate}: {entries} entries")


def _title_and_dice(events):
    card = json.loads(events)[0]["card"]
    return f"{card['title']}\n{card['lines'][0]}".replace("**", "")


def _as_posted(channel):
    return [(each, text(each.versions[0])) for each in channel.messages if not each.ephemeral]


def _check_shown(found, owed, count):
    posted = _as_posted(owed.channel)
    shown = [message for message, words in posted if owed.words in words and not message.deleted]
    where = f"{owed.words!r} to {owed.channel.name}"
    found.counts[f"{owed.kind}s owed"] += count
    found.counts["pings owed"] += count * bool(owed.pings)
    if len(shown) != count:
        fault = "lost" if len(shown) < count else "doubled"
        kind = "ping" if owed.pings and fault == "doubled" else owed.kind
        found.faults[f"{kind} {fault}"].append(f"{where}: {len(shown)} for {count}")
    for message in shown:
        if message.pinged != owed.pings:
            found.faults["wrong people pinged"].append(where)
        if message.speaker != owed.speaker:
            found.faults["wrong speaker"].append(where)
        if owed.ends_with not in message.text:
            found.faults["card out of date"].append(where)


def _check_redraws(found, stored):
    for move in stored:
        if move.redraws:
            found.counts["redraws owed"] += 1
            if move.redraws not in move.interaction.pressed.text:
                found.faults["card out of date"].append(f"{move.interaction}: {move.redraws!r}")


def _check_secrets(found, discord, moves, fights):
    """Every version of every message counts, with its menus and its files' descriptions."""
    callers = {each.id: each.member for each in discord.interactions.values()}
    read_by = defaultdict(list)  # None is a whole table
    for message in discord.messages:
        reader = callers[message.interaction_id] if message.ephemeral else message.channel.reader
        read_by[reader] += (json.dumps(each, ensure_ascii=False) for each in message.versions)
        read_by[reader] += map(text, message.versions)
    # A fight's zombies may reach the heroes, and bite with no move's having asked for it.
    keepers = defaultdict(set, {e: {table.gm for table in fights} for e in (HIDDEN, *BITE_SECRETS)})
    for move in moves:
        for secret in move.secrets:
            keepers[secret].update(move.keepers)
    for reader, texts in read_by.items():
        everything = "\n".join(texts)
        for secret, allowed in keepers.items():
            if reader not in allowed and secret in everything:
                who = reader.name if reader else "a table"
                found.faults["secret leaked"].append(f"{secret!r} to {who}")


def _check_strays(found, channels, owed, since):
    """A message that no stored move accounts for tells of something that never happened."""
    expected = defaultdict(list)
    for each in owed:
        expected[each.channel].append(each.words)
    for channel in channels:
        for message, words in _as_posted(channel):
            if message.posted_at > since and not any(each in words for each in expected[channel]):
                found.faults["stray message"].append(f"{words!r} to {channel.name}")
