"""Two tables whose dice decide what is posted: a fight with its picture, and a game with no GM."""

import itertools

from tests.wire.soak.moves import BITE_SECRETS, Move
from tests.wire.tables import WireTable, open_table

HIDDEN = "Lurker"

_FAR = 5000  # feet, so that nobody wins the fight
_RECENT = 6
_NO_CHOICE = ("Why?", "Dice", "Join", "Reroll", "Rename", "Switch her off", "Every secret die")


async def open_fight(discord, name, heroes):
    table = await open_table(discord, name, heroes)
    await table.run(table.gm, "gm npc", name=HIDDEN, like="scientist")
    await table.run(table.gm, "combat start", foes="3 zombies", feet=_FAR)
    await table.quiet()
    return table


async def open_story(discord, name, heroes):
    """The one who would be its GM never plays."""
    table = WireTable(discord, name, heroes)
    await discord.press(table.volt, await table.run(table.volt, "play"), "Play now")
    scene = await table.seen("The pharmacy")
    for player in table.players[1:]:
        await discord.press(player, scene, "Join")
    await discord.until(lambda: table.channel.guild.synced)
    await table.quiet()
    return table


def next_phase(table, _player, _rng):
    return Move(table.send(table.gm, "combat resolve"))


def declare(table, player, rng):
    return _press(table, player, rng, lambda label: label in ("Withdraw", "Cover", "Hold"))


def more_foes(table, _player, _rng):
    return Move(table.send(table.gm, "combat add", foes="1 zombie", feet=_FAR))


def hidden_foe(table, _player, _rng):
    sent = table.send(table.gm, "combat add", foes=HIDDEN, hidden=True, feet=_FAR)
    return Move(sent, secrets=(HIDDEN,), keepers=(table.gm,))


def choose(table, player, rng):
    return _press(table, player, rng, lambda label: "…" not in label and label not in _NO_CHOICE)


def unread_bite(table, player, _rng):
    return Move(table.send(player, "zombie bite"), secrets=BITE_SECRETS)


IN_A_FIGHT = {next_phase: 3, declare: 3, more_foes: 1, hidden_foe: 1}
WITH_NO_GM = {choose: 20, unread_bite: 1}


def _press(table, player, rng, wanted):
    standing = (e for e in reversed(table.channel.messages) if not (e.ephemeral or e.deleted))
    for card in itertools.islice(standing, _RECENT):
        if labels := list(filter(wanted, card.buttons)):
            return Move(table.discord.tap(player, card, rng.choice(labels)))
    return None
