import pytest

from rules.dice.events import RolledForGms, RolledInSecret, RolledOpenly
from tests.support.meaning import event, line_with, mentions, missing
from tests.support.table import labels, text

DAY = 24 * 60
LONG = "1d20 # " + "a long story " * 10


def only_roll(card, kind=RolledOpenly):
    [rolled] = event(card, kind).result.rolls
    assert mentions(card, rolled.total)
    return rolled


async def test_a_roll_needs_no_campaign(empty_table):
    card = await empty_table.volt.run("roll", 2, 6, 1, 4, dice="4d6kh3 Strength")
    assert not card.ephemeral
    assert only_roll(card).total == 12
    assert mentions(card, "Strength", "4d6kh3", "[2 6 ~~1~~ 4]", "volt")
    assert empty_table.journal_length() == 0


async def test_a_roll_works_in_a_dm(empty_table):
    with empty_table.rolling(11):
        card = (await empty_table.volt.member.user.slash("roll", dice="D20+5 >= 15")).response
    assert "d20 + 5 \\>= 15" in text(card)
    rolls = map(only_roll, [card, await empty_table.volt.press(card, "Roll again", 9)])
    assert [(each.total, each.passed) for each in rolls] == [(16, True), (14, False)]


async def test_several_rolls_each_have_their_reading(empty_table):
    card = await empty_table.volt.run("roll", 17, 3, 4, dice="d20 attack; 2 d6+1 damage")
    for facts in [(17, 4, 5), ("attack", "d20"), ("damage", "d6 + 1")]:
        assert line_with(card, *facts)
    assert mentions(card, "[17] = 17", "[3] + 1 = 4", "[4] + 1 = 5")


async def test_a_card_has_its_totals_then_each_reading_in_words_with_its_dice(empty_table):
    dice = "4d6kh3 Strength; 4d6 drop lowest; {1d8!, 1d6!}kh1; d20 adv >= 15"
    card = await empty_table.volt.run("roll", *[2, 6, 1, 4] * 2, 7, 6, 3, 3, 15, dice=dice)
    assert text(card).splitlines() == [
        "Rolls: 12, 12, 9, 15",
        "Strength · `4d6kh3` · keep highest 3",
        "🎲 [2 6 ~~1~~ 4] = 12",
        "`4d6dl1` · drop lowest 1",
        "🎲 [2 6 ~~1~~ 4] = 12",
        "`{1d8!, 1d6!}kh1` · 1d8: 8s explode; 1d6: 6s explode; keep highest 1 of 2 rolls",
        "🎲 {[~~7~~], [6💥 3]}kh1 = 9",
        "`d20 adv >= 15` · first die twice, keep the higher; a total of 15 or more passes",
        "🎲 [~~3~~ 15] = 15 ✅ pass",
        "Rolled by volt",
    ]
    for face, title in [(14, "Jump: 15, pass"), (13, "Jump: 14, fail")]:
        card = await empty_table.volt.run("roll", face, dice="d20+1 >= 15 # Jump")
        assert card.embeds[0].title == title


@pytest.mark.parametrize(
    ("dice", "faces", "reading", "totals"),
    [
        ("1d8 cold + 2d6 acid", [5, 2, 3], ("cold, acid", "1d8 + 2d6"), [10]),
        ("(Attack) 1d20 +5", [9], ("Attack", "1d20 + 5"), [14]),
        ("4d6 drop lowest", [2, 6, 1, 4], ("", "4d6dl1"), [12]),
        ("3#1d20", [4, 5, 6], ("", "1d20"), [4, 5, 6]),
        ("2d6!!min2 ouch", [6, 1, 3], ("ouch", "2d6!!min2"), [11]),
        ("{1d8!, 1d6!}kh1 Fighting", [7, 6, 3], ("Fighting", "{1d8!, 1d6!}kh1"), [9]),
    ],
)
async def test_a_roll_and_its_button_read_the_text_alike(table, dice, faces, reading, totals):
    card = await table.volt.run("roll", *faces, dice=dice)
    rolls = event(card, RolledOpenly).result.rolls
    assert {(each.reading.comment, each.reading.notation) for each in rolls} == {reading}
    assert [each.total for each in rolls] == totals
    assert line_with(card, reading[0] or reading[1], *totals)
    assert text(await table.volt.press(card, "Roll again", *faces)) == text(card)


async def test_dice_that_changed_are_revealed_as_they_fell(table):
    card = await table.volt.run("roll", 6, 1, 3, dice="2d6!!min2", private=True)
    await table.restart()
    assert "[6💥+3→9 1→2] = 11" in text(await table.volt.press(card, "Reveal"))


async def test_a_button_whose_text_no_longer_reads_is_refused(empty_table):
    card = await empty_table.volt.run("roll", 3, dice=LONG)
    empty_table.sql("UPDATE repeat SET text = '1d20 hit then 1d8'")
    assert "Put + before dice" in text(await empty_table.volt.press(card, "Roll again"))


async def test_a_roll_is_journaled_and_makes_nobody_a_player(table):
    guest, players = table.seat("guest"), table.sql("SELECT players FROM campaign")
    await guest.run("roll", 3, 5, dice="2d6")
    assert table.sql("SELECT dice FROM journal WHERE action = '/roll'") == [("[[6, 3], [6, 5]]",)]
    assert table.sql("SELECT players FROM campaign") == players


async def test_bad_dice_are_refused_privately(table):
    assert "“kj3” after “4d6”" in await table.volt.refused("roll", dice="4d6 kj3")
    assert "divide by zero" in await table.volt.refused("roll", 1, dice="1/(d2-1)", private=True)
    assert "“kj3”" in await table.volt.refused("roll", dice="4d6 kj3", to_gm=True)
    assert table.sql("SELECT * FROM stash") == []


async def test_a_comment_stays_text_and_pings_nobody(table):
    comment = f"@everyone **{{x}}** <@{table.gm.id}>"
    card = await table.volt.run("roll", 1, 2, dice=f"d6 # {comment}; d8 # {comment}")
    assert "@\u200beveryone \\*\\*{x}\\*\\* \\<@\u200b" in card.embeds[0].description
    assert not table.pinged(card)


@pytest.mark.parametrize("in_campaign", [False, True])
@pytest.mark.parametrize("dice", ["1d20", LONG, "1d20 × 1"])
async def test_anyone_can_roll_again_and_a_double_tap_rolls_once(empty_table, in_campaign, dice):
    table = empty_table
    if in_campaign:
        await table.begin()
    card = await table.volt.run("roll", 3, dice=dice)
    theirs = await table.brick.press(card, "Roll again", 19)
    assert not theirs.ephemeral
    assert (only_roll(theirs).total, missing(theirs, "brick", "volt")) == (19, ["volt"])
    assert "double tap" in text(await table.brick.press(card, "Roll again"))
    assert "= 7" in text(await table.volt.press(card, "Roll again", 7))
    await table.wait(seconds=3)
    assert "= 8" in text(await table.brick.press(card, "Roll again", 8))


async def test_a_short_roll_outlives_a_year_and_its_campaign(table):
    card = await table.volt.run("roll", 3, dice="1d20")
    table.sql("DELETE FROM campaign")
    await table.restart(minutes=365 * DAY)
    assert "= 9" in text(await table.volt.press(card, "Roll again", 9))


async def test_a_long_roll_lasts_while_anyone_rolls_it(empty_table):
    card = await empty_table.volt.run("roll", 3, dice=LONG)
    for _ in range(2):
        await empty_table.restart(minutes=89 * DAY)
        again = only_roll(await empty_table.volt.press(card, "Roll again", 9))
        assert (again.reading.comment.startswith("a long story"), again.total) == (True, 9)
    await empty_table.wait(minutes=91 * DAY)
    assert "Type it again" in text(await empty_table.volt.press(card, "Roll again"))


@pytest.mark.parametrize("in_campaign", [False, True])
async def test_a_private_roll_is_revealed_once_with_the_same_dice(empty_table, in_campaign):
    table = empty_table
    if in_campaign:
        await table.begin()
    seen = len(table.public())
    card = await table.volt.run("roll", 4, 6, dice="2d6", private=True)
    assert (card.ephemeral, labels(card)) == (True, ["Reveal", "Roll again"])
    again = await table.volt.press(card, "Roll again", 1, 1)
    assert (again.ephemeral, len(table.public())) == (True, seen)
    assert "[1 1] = 2" in text(again)
    await table.restart(minutes=DAY - 1)
    revealed = await table.volt.press(card, "Reveal")
    assert mentions(revealed, "[4 6] = 10", "volt")
    assert event(revealed, RolledOpenly).hidden_at
    assert "already" in text(await table.volt.press(card, "Reveal"))
    assert len(table.public()) == seen + 1
    assert not (await table.brick.press(revealed, "Roll again", 2, 3)).ephemeral


async def test_a_private_roll_is_gone_after_a_day(table):
    card = await table.volt.run("roll", 4, dice="d6", private=True)
    await table.wait(minutes=DAY + 1)
    for label in labels(card):
        assert "for a day" in text(await table.volt.press(card, label))


async def test_a_players_roll_for_the_gms_is_blind(table):
    seen = len(table.public())
    receipt = await table.volt.run("roll", 17, dice="d20 stealth", to_gm=True)
    assert (receipt.ephemeral, labels(receipt)) == (True, ["Roll again"])
    assert (event(receipt, RolledInSecret).to_gm, mentions(receipt, 17)) == (True, False)
    assert line_with(table.gm.dms[-1], "stealth", 17)
    await table.volt.press(receipt, "Roll again", 2)
    assert only_roll(table.gm.dms[-1], RolledForGms).total == 2
    assert line_with(await table.gm.pick(await table.gm.run("gm screen"), "17"), "stealth", 17)
    assert len(table.public()) == seen


async def test_a_private_roll_for_the_gms_is_seen_by_both(table):
    card = await table.volt.run("roll", 17, dice="d20", to_gm=True, private=True)
    assert "= 17" in text(card)
    assert "= 17" in text(table.gm.dms[-1])


@pytest.mark.parametrize("private", [False, True])
async def test_a_gm_sees_their_own_roll_once_and_can_reveal_it(table, private):
    card = await table.gm.run("roll", 17, dice="d20", to_gm=True, private=private)
    assert (card.ephemeral, text(card).count("= 17")) == (True, 1)
    await table.gm.press(card, "Reveal")
    assert "= 17" in text(table.public()[-1])


async def test_there_are_no_gms_outside_a_campaign(empty_table):
    assert "no campaign" in await empty_table.volt.refused("roll", dice="d20", to_gm=True)


async def test_only_rolls_for_the_gms_are_rate_limited(table):
    for _ in range(6):
        await table.volt.run("roll", 1, dice="d6")
        await table.volt.run("roll", 1, dice="d6", to_gm=True)
    assert "6 rolls a minute" in await table.volt.refused("roll", dice="d6", to_gm=True)
    await table.wait(seconds=61)
    assert event(await table.volt.run("roll", 1, dice="d6", to_gm=True), RolledInSecret).to_gm


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("6 4D6k3 stats", "6 4D6k3 stats · 4d6k3 · 6 times · keep highest 3 · titled “stats”"),
        ("1d8 cold + 2d6 acid", "1d8 cold + 2d6 acid · 1d8 + 2d6 · titled “cold, acid”"),
        ("sw8", "sw8 · ⚠️ That is another bot's shortcut. Write {1d8!, 1d6!}kh1."),
        ("d20; 2d10!", "d20; 2d10! · 10s explode"),
        (
            "4d6 kj3",
            "4d6 kj3 · ⚠️ I can't read “kj3” after “4d6”. Correct it, or put # before a comment.",
        ),
    ],
)
async def test_autocomplete_shows_the_reading_and_keeps_the_text(empty_table, typed, shown):
    assert await empty_table.volt.suggestions("roll", "dice", typed) == {shown: typed}


@pytest.mark.parametrize(
    "typed",
    ["1d20+5", "1d20 +5", "4d6kh3 stats", "2 sword+1", "sword", "d6 (fire)", "d6 # " + "a" * 85],
)
async def test_a_pasted_reading_rolls_what_was_typed(empty_table, typed):
    volt, faces = empty_table.volt, [3] * 4
    await volt.run("macro save", name="sword", dice="2d6")
    label = next(iter(await volt.suggestions("roll", "dice", typed)))
    thrown = {"4d6kh3 stats": 4, "2 sword+1": 4, "sword": 2}.get(typed, 1)
    cards = [text(await volt.run("roll", *faces[:thrown], dice=dice)) for dice in (typed, label)]
    assert cards[0] == cards[1]


async def test_autocomplete_never_offers_to_cut_a_long_roll_short(empty_table):
    assert await empty_table.volt.suggestions("roll", "dice", LONG) == {}
