from tests.support.table import labels, text


async def test_a_doubled_press_takes_one_step_and_spends_one_handle(table):
    gm, ada = table.gm, table.volt
    await gm.run("armies hideout", rating=80, handles=2)
    await gm.run("armies horde", rating=60)
    board = table.latest("Horde:")
    assert "Only this campaign's GMs" in text(await ada.press(board, "GM: Ten minutes"))
    with table.rolling(99):
        async with table.all_at_once():
            for _ in range(2):
                await gm.member.click(board, label="GM: Ten minutes")
    assert "10 minutes so far" in text(table.latest("Horde:"))
    await gm.run("armies hurt", character="Ada", damage=50)
    blow = table.latest("catches Ada")
    assert "isn't yours" in text(await table.brick.press(blow, "Escape handle"))
    async with table.all_at_once():
        for _ in range(2):
            await ada.member.click(blow, label="Escape handle")
    assert "Escape handles: 1" in text(table.latest("🏚️"))
    assert table.sheet("Ada")["condition"] == "unhurt"


async def test_undo_takes_a_siege_back_step_by_step(table):
    gm = table.gm
    await gm.run("armies hideout", rating=60)
    await gm.run("armies horde", rating=71)
    await gm.press(table.latest("Horde:"), "GM: Ten minutes", 5)
    assert "rating 52" in text(table.latest("🏚️"))
    await gm.undo()
    assert "rating 60" in text(table.latest("🏚️"))
    assert "rating 71" in text(table.latest("Horde:"))
    await gm.undo()
    assert not [each for each in table.public() if "GM: Ten minutes" in labels(each)]


async def test_a_press_in_a_dm_acts_in_the_thread_where_the_shot_was_fired(table):
    thread = await table.thread()
    await table.volt.at(thread).run("armies attack", 90, weapon="shotgun")
    await table.gm.press(table.gm.dms[-1], "With fresh blood (+30)", 5, 2, 1)
    await table.wait(seconds=11)
    assert "2 zombies are here" in text(table.public(thread)[-2])
    assert "Shambler 2" in text(table.public(thread)[-1])
    assert "zombies" not in text(table.public()[-1])


async def test_days_in_a_hideout(table):
    gm, ada = table.gm, table.volt
    await gm.run("armies hurt", character="Ada", damage=1)
    await ada.run("armies search", 56, name="<@1> **mall**")
    assert r"\*\*mall\*\*: rating 56" in table.latest("🏚️").embeds[0].title
    await ada.run("armies feature", kind="weakness", name="Glass front")
    assert "Weaknesses: Glass front, 2 to name" in text(table.latest("🏚️"))
    await ada.press(table.latest("🏚️"), "Work", 77)
    assert "rating 56" in text(table.latest("🏚️"))
    await ada.press(table.latest("matched failure"), "Keep 77")
    assert "rating 42" in text(table.latest("🏚️"))
    assert "has worked today" in await ada.refused("armies work")
    await gm.press(table.latest("🏚️"), "GM: Next day")
    assert "Ada is unhurt" in text(table.latest("Day 2"))
    await gm.run("armies intrude", 41, rating=60)
    assert "keeps an intruder out" in text(table.public()[-1])
    await gm.press(table.latest("🏚️"), "GM: Abandon")
    assert "no hideout here" in await ada.refused("armies hideout")


async def test_fleeing_asks_only_about_what_is_still_on_its_way(table):
    gm = table.gm
    await gm.run("armies hideout", rating=10)
    await gm.run("armies horde", 9, rating=60)
    await gm.run("armies noise", 30, 3, 12)
    answer = await gm.run("armies flee")
    assert "Still on the way: 1 group" in text(answer)
    await gm.press(answer, "Drop")
    assert table.sql("SELECT count(*) FROM timer") == [(0,)]


async def test_the_party_shares_a_card_for_a_check_or_a_stress(table):
    gm = table.gm
    await gm.run("gm ask", attribute="Charm", difficulty="major")
    await table.volt.press(table.latest("Everyone"), "Roll", 31)
    assert "success\n↳ 🎲 13 against 15\n↳ ⭐ Obsession flipped" in text(table.latest("Everyone"))
    assert "needs a rank" in await gm.refused("gm ask", attribute="Stress: Violence")
    await gm.run("gm ask", attribute="Stress: Violence", difficulty="rank 3")
    await gm.press(table.latest("Violence"), "GM: roll the rest", 10, 90)
    assert "has to choose" in text(await table.volt.press(table.latest("Violence"), "Frenzy"))
    await table.brick.press(table.latest("Violence"), "Frenzy")
    assert "Bo: frenzy\n↳ Mind 🎲 90 against 65\n↳ Notches: 0 hardened, 1 failed" in text(
        table.latest("Violence")
    )
    assert labels(table.latest("Violence")) == ["Why?"]


async def test_a_gms_own_npc_joins_a_fight(table):
    await table.gm.run("gm npc", name="Butcher", like="Raider", field="body", value="20")
    await table.gm.run("armies fight", foe="Butcher")
    await table.volt.run("armies attack", 16, weapon="rifle")
    assert "16 damage" in text(table.latest("Butcher goes down"))
