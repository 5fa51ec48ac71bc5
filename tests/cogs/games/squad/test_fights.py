import pytest

from tests.support.table import labels, options, text


async def test_only_its_player_takes_a_turn_and_a_double_tap_acts_once(table):
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    board = table.board
    assert "isn't yours" in text(await table.brick.press(board, "Attack"))
    assert "Ada is next" in await table.brick.refused("squad attack")
    assert "GMs can" in text(await table.volt.press(board, "GM: View"))
    async with table.all_at_once():
        await table.gm.member.click(board, label="Pass")
        await table.gm.member.click(board, label="Pass")
    assert "Bo's turn" in text(table.board)
    assert sum("⚔️" in text(each) for each in table.public()) == 1


async def test_undo_brings_back_the_zombie_and_the_board(table):
    await table.gm.run("squad fight", 9, 2, zombie="Typical")
    await table.volt.press(table.board, "Attack", 4, 10)
    await table.gm.undo()
    assert table.sheet("Ada")["xp"] == 0
    assert "10/10 HP" in text(await table.gm.press(table.board, "GM: View"))
    assert "Ada misses" in text(await table.volt.press(table.board, "Attack", 1))


async def test_a_gms_own_zombie_and_a_head_shot_that_cannot_land(table):
    await table.gm.run("campaign rules", name="headshots", value="on")
    for field, value in [("hp", "40"), ("powers", "fast"), ("killed by", "fire"), ("bite", "d12")]:
        card = await table.gm.run("gm npc", name="@everyone **King", field=field, value=value)
    assert "Hit on 8+ (unique) · Move 6\nGrip d10 · Bite d12 · fast · killed only by fire" in text(
        card
    )
    assert "Bite or a Charge" in await table.gm.refused(
        "gm npc", name="@everyone **King", field="bite", value="none"
    )
    assert "40 HP" in text(card)
    assert not await table.volt.suggestions("squad fight", "zombie")
    await table.gm.run("squad fight", 1, 8, zombie="King")
    assert options(table.board) == [("@everyone **King", "d6 cannot reach 8")]
    assert "sure to fail" in text(await table.brick.pick(table.board, "King"))
    assert "Bo's turn" in text(table.board)
    assert not any("fire" in text(each) or table.pinged(each) for each in table.public())


async def test_physical_dice_and_allow_anyway(table):
    await table.gm.run("squad fight", zombie="Tough", rolled="1 2")
    offer = await table.gm.run("squad attack", character="Ada", rolled="6 7")
    await table.gm.press(offer, "Allow anyway")
    assert "physical dice · allowed anyway" in text(table.latest("Ada hits"))
    await table.gm.run("squad next", target="Bo", rolled="4 5 2 3")
    assert "damage d8 🎲 5\n↳ Riot vest d6 🎲 2 comes off\nBo is at 12/15" in text(
        table.latest("zombies attack")
    )
    assert "Bo: safe" in text(await table.gm.run("squad infections"))


async def test_running_rejoining_and_a_new_scene(table):
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    assert "Ada gets away" in text(await table.volt.press(table.board, "Run"))
    await table.volt.run("squad join", 1)
    assert "already" in await table.volt.refused("squad join")
    await table.gm.run("gm scene", name="The roof")
    assert table.latest("The fight is over")
    assert "no fight" in await table.volt.refused("squad board")


async def test_the_largest_fight_fits(table):
    await table.gm.run("gm npc", name="*" * 50, like="Typical")
    await table.gm.run("squad fight", 9, 1, zombie="*" * 50, count=25)
    assert len(options(table.board)) == 25
    await table.volt.press(table.board, "Pass")
    table.dice.free = True
    await table.gm.press(table.board, "GM: Zombies' turn")
    assert "Ada is at" in text(table.latest("zombies attack"))


async def test_a_gms_bite_card_counts_rounds_outside_a_fight(table):
    await table.volt.run("squad hurt", 2, 2, damage=4, bite="weak")
    card = await table.gm.press(table.gm.dms[-1], "A round passes")
    assert "after 1 round," in text(card)
    assert "Allow anyway" in labels(await table.gm.run("squad turn", character="Ada"))
    await table.gm.press(table.gm.dms[-1], "Clear Ada")
    assert "No bites" in text(await table.gm.run("gm screen"))
    assert table.sheet("Ada")["bitten"]


async def test_the_board_follows_the_sheets(table):
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    await table.volt.run("character set", name="hp", value="0")
    assert "Ada · 0/14 HP · out cold" in text(table.board)
    assert "Bo's turn" in text(table.board)


async def test_a_turning_pressed_in_a_dm_happens_in_its_thread(table):
    thread = await table.thread()
    await table.gm.at(thread).run("squad fight", 9, 8, zombie="Small")
    await table.volt.at(thread).run("squad hurt", 1, damage=50, bite="weak")
    await table.gm.fill(table.gm.dms[-1], "Change Ada", "0")
    await table.gm.press(table.gm.dms[-1], "Reveal: Ada turns")
    *_, risen, board = map(text, table.public(thread))
    assert "Ada rises" in risen
    assert "`4` 🧟 Ada" in board
    assert not any("rises" in text(each) for each in table.public())


def reminders(table):
    return [table.pinged(each) for each in table.public() if "is waiting for" in each.content]


async def test_by_post_each_turn_earns_one_reminder(table):
    await table.gm.run("campaign settings", pace="by post", reminder_hours=2)
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    await table.wait(minutes=90)
    await table.volt.press(table.board, "Pass")
    await table.restart(minutes=90)
    assert reminders(table) == []
    await table.wait(minutes=600)
    assert reminders(table) == [{table.brick.id}]
    await table.brick.press(table.board, "Pass")
    await table.wait(minutes=121)
    assert reminders(table) == [{table.brick.id}, {table.gm.id}]


@pytest.mark.parametrize(
    ("command", "settings"),
    [
        ("squad end", {}),
        ("session pause", {}),
        ("campaign settings", {"pace": "live"}),
        ("campaign settings", {"reminder_hours": 0}),
    ],
)
async def test_nobody_is_reminded_of_a_fight_that_no_longer_waits(table, command, settings):
    await table.gm.run("campaign settings", pace="by post")
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    await table.gm.run(command, **settings)
    await table.wait(minutes=48 * 60)
    assert reminders(table) == []


async def test_medicine_is_on_the_board_and_on_the_card_that_ends_it(table):
    await table.brick.run("character set", name="hp", value="3")
    await table.gm.run("squad fight", 9, 8, zombie="Typical")
    assert "isn't yours" in text(await table.brick.pick(table.board, "Bo"))
    assert "7/15 HP" in text(await table.volt.pick(table.board, "Bo", 4))
    assert ("Bo's turn" in text(table.board), options(table.board)) == (True, [])
    await table.brick.press(table.board, "Attack", 4, 10)
    over = table.latest("The fight is over")
    assert "no medicine" in text(await table.brick.pick(over, "Bo"))
    assert "9/15 HP" in text(await table.volt.pick(over, "Bo", 2))
    assert "done all it can" in text(await table.volt.pick(over, "Bo"))
