"""What a card of /play offers, and whether it keeps its word."""

from bot.ui.shortcuts import RUN, Shortcut
from tests.support.table import controls, labels


def offers(card):
    """Its shortcuts, by label."""
    found = {}
    for each in controls(card):
        _, action, *_, code = each["custom_id"].split(":", 5)
        picks = {option["label"]: option["value"] for option in each.get("options", [])}
        found |= (picks or {each["label"]: code}) if action == RUN else {}
    return {label: Shortcut.read(code) for label, code in found.items()}


def odds(card):
    """The chances that it quotes, by the rest of their labels."""
    quoted = (label.rpartition(" · ") for label in offers(card) if label.endswith("%"))
    return {what: int(chance[:-1]) for what, _, chance in quoted}


async def take_each(seat, group, but=()):
    """Open each of this game's forms, and take and undo each of its other offers. None may be
    refused. Returns their labels."""
    table = seat.table
    table.dice.free = True
    found = offers(await seat.run("play")).items()
    ours = [
        label for label, each in found if each.command.startswith(group) and each.command not in but
    ]
    for label in ours:
        await table.wait(seconds=10)  # past the rate limits
        card, before = await seat.run("play"), table.journal_length()
        press = seat.member.click(card, label=label) if label in labels(card) else None
        result = await (press or seat.choose(card, label))
        # A refusal would be a message of its own.
        assert result.modal or table.answer_to(result).id == card.id, label
        if table.journal_length() > before and not label.startswith("Show"):
            await table.gm.undo()
    return ours


def presser_of(seat, card):
    """Takes a shortcut on this one private message, from whatever it has last shown."""

    async def take(label, *dice, **answers):
        await seat.press(card, "◂ Play" if "◂ Play" in labels(card) else "Refresh")
        assert (await seat.take(card, label, *dice, **answers)).id == card.id

    return take


def typed_commands(table):
    return sum(not each.source_message_id for each in table.env.backend.interactions.values())


def private_messages(table):
    return sum(each.ephemeral for each in table.messages())
