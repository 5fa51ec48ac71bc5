"""A whole evening, from session zero to a new level, in which no command but /play is typed."""

from rules.campaigns.gm import Awarded
from rules.campaigns.sessions import SessionStarted
from rules.campaigns.timers import Countdown
from rules.games.superdead.combat.battlefield.events import Crushed
from rules.games.superdead.harm.bites import Bitten
from rules.games.superdead.harm.death import Ended
from rules.games.superdead.heroes.advancement import Improved
from rules.games.superdead.heroes.powers import PowerUsed
from rules.games.superdead.rolls.group_saves import Asked
from rules.games.superdead.world.rest import RestEnded
from tests.cogs.games.superdead.shown import arrivals, board, foes, happened, results, stage, state
from tests.support.meaning import event, mentions, shown
from tests.support.table import BRICK, VOLT, labels, text

MISS = [1, 1, 1]


def with_button(messages, label):
    return [each for each in messages if label in labels(each)][-1]


async def test_an_evening(empty_table):
    table = empty_table
    gm, volt, brick = table.gm, table.volt, table.brick
    desk = await gm.run("play")

    async def at_the_desk(label, *dice, **answers):
        """The GM has one private message all evening."""
        await gm.press(desk, "◂ Play" if "◂ Play" in labels(desk) else "Refresh")
        assert (await gm.take(desk, label, *dice, **answers)).id == desk.id

    # Session zero.
    await at_the_desk("Run Super Dead")
    cards = {seat: await seat.press(table.public()[-1], "Play") for seat in (volt, brick)}
    await brick.take(cards[brick], "Take a rolled character", *BRICK, name="Brick")
    await volt.take(cards[volt], "Make my own", *VOLT[:4])
    table.dice.free = True
    await volt.fill(cards[volt], "Roll everything", "Volt")
    await volt.press(cards[volt], "Play")
    await gm.press(with_button(gm.dms, "Roll bonds"), "Roll bonds")
    await volt.fill(with_button(table.public(), "Write it"), "Write it", "Brick", "He found me")
    await at_the_desk("Start the session")
    await gm.press(desk, "Post")
    assert shown(table, SessionStarted).number == 1

    # The library.
    await at_the_desk("New scene…", name="Library", light="night")
    await at_the_desk("Ask a roll…", attribute="intelligence")
    for seat, card in cards.items():
        await seat.press(card, "Refresh")
        assert mentions(card, "Library", "Waiting for you")
        await seat.press(card, "The intelligence roll")
        await seat.press(card, "Roll", 3)
        assert not mentions(card, "Waiting for you")
    assert all(shown(table, Asked).results.values())
    await at_the_desk("Fight…", foes="2 criminals")
    await gm.press(table.board, "GM: Next")
    await gm.press(table.board, "GM: Resolve", 1, 4, 4, 2, 2, 3, 3, 4, 10)
    hit = next(label for label in labels(results(table)) if "Take it" in label)
    await (volt if hit.startswith("Volt") else brick).press(results(table), hit)
    await at_the_desk("End the fight")
    left = event(gm.dms[-1], Countdown).timer.left
    await brick.take(cards[brick], "Surge Strength +3", 10, 7, 2, 5, 8, 4)
    assert shown(table, PowerUsed).roll.total == 6
    assert mentions(cards[brick], "stress 1")

    # The zombies that the gunfire drew.
    await table.wait(seconds=left.total_seconds() - 25)
    assert event(gm.dms[-1], Countdown).imminent
    await gm.press(warning := gm.dms[-1], "Hold")
    await table.wait(minutes=5)
    assert arrivals(table) == []
    await gm.press(warning, "Release")
    await table.wait(seconds=30)
    await gm.press(arrivals(table)[0], "GM: Fight")
    assert "Shamblers" in foes(table)
    while stage(table)[1] != "melee":
        await gm.press(table.board, next(e for e in labels(table.board) if e.startswith("GM")))
    for seat in cards:
        await seat.press(table.board, "Pass")
    await gm.press(table.board, "GM: Resolve")

    # The bite.
    await volt.press(results(table), "Dodge", 10, 6, 4, *[1] * (lunges(table, "Volt") - 1))
    await brick.press(results(table), "Dodge", *[1] * lunges(table, "Brick"))
    assert [each.name for each in happened(table, Bitten)] == ["Volt"]
    await at_the_desk("End the fight")
    assert mentions(desk, "Volt turns in 7 hours 59 minutes")

    # The horde.
    await at_the_desk("A horde…", 1, 1, size="35")
    await volt.press(table.board, "Run")
    await gm.press(table.board, "GM: Next", 1, 1)
    await at_the_desk("Crush them…", 5, **{"with": "car"})
    assert (shown(table, Crushed).killed, board(table).horde) == (20, False)
    await at_the_desk("They flee", 1, 1)
    assert state(table).fights == {}

    # The rest, and the turning.
    await at_the_desk("Rest…")
    assert mentions(desk, "Volt is due to turn")
    await gm.press(desk, "Stop at the turning")
    await brick.press(with_button(table.public(), "Unwind"), "Unwind")
    await gm.press(desk, "End the rest")
    assert shown(table, RestEnded).hours == 7
    await at_the_desk("Turn now")
    assert shown(table, Ended).name == "Volt"
    await volt.press(cards[volt], "Refresh")
    assert "Take a rolled character" in labels(cards[volt])

    # A new level.
    await at_the_desk("End the session")
    menu = next(each for each in desk.components[0]["components"])
    form = await gm.member.select(desk, ["0", "1"], custom_id=menu["custom_id"])
    await gm.submit(form, "100", "200")
    assert mentions(table.public()[-1].embeds[0].title, 300)
    assert shown(table, Awarded).amount == 300
    await brick.press(cards[brick], "Refresh")
    await brick.press(cards[brick], "Level up")
    await brick.pick(cards[brick], "Clear all stress")
    assert shown(table, Improved).level == 2

    typed = [each for each in table.env.backend.interactions.values() if not each.source_message_id]
    assert len(typed) == 1
    views = [each for each in table.messages() if each.ephemeral and "GM" in text(each)[:3]]
    assert len(views) <= 1


def lunges(table, name):
    [fight] = state(table).fights.values()
    [(key,)] = table.sql("SELECT id FROM character WHERE name = ?", name)
    return len(fight.lunges[key])
