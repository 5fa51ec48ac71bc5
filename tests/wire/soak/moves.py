"""What people do at random, and what each move should leave behind if it is stored."""

import asyncio
import itertools
import re
from dataclasses import dataclass, field

from tests.support.loopback.interactions import Interaction
from tests.support.loopback.world import Channel

MOVES_A_SECOND = 4  # at each table
BITE_SECRETS = ("Bite 🎲", "Turns on ")

_RECENT = 20
_tags = (f"t{number:06}" for number in itertools.count())


@dataclass(frozen=True)
class Owed:
    """One message, known by its words as first posted."""

    kind: str
    channel: Channel
    words: str | None  # None: the title and the dice that the journal has
    pings: frozenset = frozenset()
    ends_with: str = ""  # after its last edit
    speaker: str | None = None  # if it comes through a webhook


@dataclass
class Move:
    interaction: Interaction
    owed: list = field(default_factory=list)
    secrets: tuple = ()  # words that only the keepers may read
    keepers: tuple = ()
    redraws: str | None = None  # words that the pressed card must come to show


def new_tag():
    return next(_tags)


def roll(table, player, _rng):
    tag = new_tag()
    return Move(table.send(player, "roll", dice=f"1d20 # {tag}"), [_card(table, tag)])


def roll_for_the_gm(table, player, _rng):
    tag = new_tag()
    sent = table.send(player, "roll", dice=f"1d20 # {tag}", to_gm=True)
    return Move(sent, [Owed("secret", table.gm.dm, tag)], (tag,), (table.gm,))


def surge(table, player, _rng):
    return Move(table.send(player, "power surge", dice=1), [_card(table, None)])


def say(table, player, rng):
    tag = new_tag()
    sent = table.send(player, "say", text=rng.choice([tag, f"{tag} [[2d6]]"]))
    return Move(sent, [Owed("post", table.channel, tag, speaker=player.name)])


def narrate_in_a_thread(table, _player, _rng):
    tag = new_tag()
    sent = table.discord.send(table.gm, table.thread, "say", text=tag)
    return Move(sent, [Owed("post", table.thread, tag, speaker="Narrator")])


def own_bite(table, player, _rng):
    owed = [_card(table, f"{player.name} is bitten"), Owed("secret", table.gm.dm, player.name)]
    return Move(table.send(player, "zombie bite"), owed, BITE_SECRETS, (table.gm,))


def strangers_bite(table, _player, _rng):
    tag = new_tag()
    sent = table.send(table.gm, "zombie bite", target=tag, rolled="2 8")
    secret = f"{tag} turns in 40 minutes"
    owed = [_card(table, f"{tag} is bitten"), Owed("secret", table.gm.dm, secret)]
    return Move(sent, owed, (secret, *BITE_SECRETS), (table.gm,))


def whisper(table, player, _rng):
    tag = new_tag()
    sent = table.send(table.gm, "gm whisper", character=player.name, text=tag)
    return Move(sent, [Owed("secret", player.dm, tag)], (tag,), (table.gm, player))


def open_timer(table, _player, rng):
    tag = new_tag()
    owed = [
        Owed("card", table.channel, f"Timer: {tag}", ends_with="ran out"),
        Owed("card", table.gm.dm, f"Timer: {tag}", ends_with="ran out"),
        Owed("timer", table.channel, f"Time is up: {tag}", frozenset(table.everyone)),
    ]
    return Move(_start_timer(table, tag, rng, secret=False), owed)


def secret_timer(table, _player, rng):
    tag = new_tag()
    owed = [
        Owed("secret", table.gm.dm, f"Timer: {tag}", ends_with="ran out"),
        Owed("timer", table.gm.dm, f"Time is up: {tag}"),
    ]
    return Move(_start_timer(table, tag, rng, secret=True), owed, (tag,), (table.gm,))


def group_roll(table, _player, _rng):
    sent = table.send(table.gm, "gm ask", attribute="courage")
    return Move(sent, [_card(table, "Everyone: Courage")])


def press_roll(table, player, _rng):
    card = _latest(table, "Roll")
    if card and f"⏳ {player.name}" in card.text:
        return Move(table.discord.tap(player, card, "Roll"), redraws=f"{player.name}: 🎲")
    return None


def press_roll_again(table, player, _rng):
    if card := _latest(table, "Roll again"):
        [tag] = re.findall(r"t\d{6}", card.text)
        return Move(table.discord.tap(player, card, "Roll again"), [_card(table, tag)])
    return None


AT_A_TABLE = {
    roll: 3,
    roll_for_the_gm: 1,
    surge: 3,
    say: 3,
    narrate_in_a_thread: 1,
    own_bite: 1,
    strangers_bite: 1,
    whisper: 2,
    open_timer: 1,
    secret_timer: 1,
    group_roll: 1,
    press_roll: 4,
    press_roll_again: 2,
}


async def play(table, weights, rng, moves):
    """Until it is cancelled. Nobody waits for an answer, so moves overlap."""
    while True:
        await asyncio.sleep(rng.expovariate(MOVES_A_SECOND))
        [make] = rng.choices(list(weights), list(weights.values()))
        player = rng.choice(table.players)
        if table.discord.gateway.connected and (move := make(table, player, rng)):
            moves.append(move)


def _card(table, words):
    return Owed("card", table.channel, words)


def _start_timer(table, tag, rng, *, secret):
    time = f"{rng.randint(1, 4)}s"
    return table.send(table.gm, "timer start", label=tag, time=time, secret=secret)


def _latest(table, label):
    recent = itertools.islice(reversed(table.channel.messages), _RECENT)
    return next((each for each in recent if label in each.buttons and not each.ephemeral), None)
