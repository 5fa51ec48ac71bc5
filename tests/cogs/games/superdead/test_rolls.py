from tests.support.table import text


async def test_a_surge_is_one_card_with_its_roll_cost_and_save(table):
    card = await table.brick.run("power surge", 10, 7, 2, 5, 8, 4)
    assert not card.ephemeral
    assert text(card).splitlines() == [
        "Brick surges Strength: total 6",
        "🎲 10✓ 7✓ 2 5, extra 8✓",
        "3 hits on 6+, rank +3 = 6",
        "Reach 120 ft · 2d10 damage",
        "Lift 2000 lb · speed 70 mph",
        "Stress +1 ▰▱▱▱▱▱▱▱▱▱ 1",
        "Courage 🎲 4 vs 7: holds",
    ]
    assert table.sheet("Brick")["stress"] == 1


async def test_an_ordinary_roll_takes_one_http_call(table):
    for seat, options in [(table.volt, {}), (table.gm, {"character": "Volt"})]:
        before = len(table.requests)
        await seat.run("power use", 7, 4, 2, **options)
        await table.wait(minutes=5)
        assert len(table.requests) == before + 1


async def test_cracking_then_losing_control_then_recovering(table):
    volt = table.volt
    assert "Volt cracks" in text(await volt.run("power surge", 6, 6, 2, 3, 7, 2, 8, dice=2))
    assert "cracked +1" in text(await volt.run("save", 5, attribute="athletics"))
    card = text(await volt.run("power use", 1, 2, 8, 5, power="energy"))
    assert "Volt uses Energy Control: control lost\n🎲 1↓ 2↓ 8✓" in card
    assert "falls to +2" in card
    assert await volt.suggestions("power use", "power", "en") == {
        "Energy Control +2": "Energy Control"
    }
    await volt.run("character set", name="stress", value="2")
    sheet = text(await volt.run("character show"))
    assert "Energy Control +3" in sheet
    assert "cracked" not in sheet


async def test_a_wild_surge_shows_its_roll_and_its_stress(table):
    await table.volt.run("character set", name="stress", value="4")
    await table.volt.run("character set", name="cracked", value="yes")
    card = text(await table.volt.run("power use", 1, 3, 8, 9, 10, 6, 7, 2, 5, 9))
    assert (
        "🎲 10✓ 6✓ 7✓ 2↓ 5, extra 9✓\n4 hits on 6+, −1 for rolling under stress 4, rank +3 = 6"
        in card
    )
    assert table.sheet("Volt")["stress"] == 6


async def test_a_save_names_each_modifier(table):
    await table.volt.run("character set", name="wounds", value="3")
    card = await table.volt.run("save", 3, skill="shooting", difficulty="easy")
    assert text(card).splitlines() == [
        "Volt passes Athletics (shooting)",
        "🎲 3 + 1 = 4 vs 5",
        "Difficulty +1, from easy -1, untrained +1, wounded +2; not cumulative",
    ]


async def test_a_hopeless_save_warns_first_and_can_still_be_rolled_once(table):
    warning = await table.volt.run("save", attribute="personality", difficulty="extremely hard")
    assert warning.ephemeral
    card = await table.volt.press(warning, "Roll anyway", 1)
    assert (text(card).splitlines()[0], card.ephemeral) == ("Volt fails Personality", False)
    assert "pressed already" in text(await table.volt.press(warning, "Roll anyway"))


async def test_rank_and_score_need_no_campaign(empty_table):
    volt = empty_table.volt
    card = text(await volt.run("power surge", 10, 6, 2, 3, 7, 4, rank=3, dice=2))
    assert "Power surge: total 6" in card
    assert "Costs 3 stress and 3 courage saves" in card
    assert "Save: pass" in text(await volt.run("save", 5, score=5))
    with empty_table.rolling(6, 6, 1):
        in_dm = await volt.member.user.slash("power use", rank=2, power="Fire")
    assert "Fire roll: total 4" in text(in_dm.response)
    assert empty_table.journal_length() == 0


async def test_rank_leaves_a_sheet_alone_unless_its_hero_is_named(table):
    await table.volt.run("power surge", 1, 2, 3, 4, rank=5)
    assert table.sheet("Volt")["stress"] == 0
    assert "total 5" in text(
        await table.volt.run("power surge", 1, 2, 3, 4, 1, rank=5, character="Volt")
    )
    assert table.sheet("Volt")["stress"] == 1


async def test_a_roll_that_cannot_be_made_says_the_way_out(table):
    elsewhere = table.volt.at(table.guild.create_text_channel("elsewhere"))
    assert "rank option" in await elsewhere.refused("power surge")
    assert "/character create" in await table.seat("new").refused("power surge")
    assert "Energy Control, Teleportation" in await table.volt.refused("power use", power="Fly")
    assert "isn't yours" in await table.volt.refused("power surge", character="Brick")
    assert "an attribute, a skill or a score" in await table.volt.refused("save")


async def test_house_rules_apply_to_the_next_roll(table):
    await table.gm.run("campaign rules", name="ties", value="fail")
    assert "Volt fails" in text(await table.volt.run("save", 5, attribute="athletics"))


async def test_heroes_autocomplete_for_whoever_may_play_them(table):
    assert list(await table.volt.suggestions("power surge", "character")) == ["Volt"]
    assert list(await table.gm.suggestions("save", "character")) == ["Brick", "Volt"]
    powers = await table.gm.suggestions("power surge", "power", character="Brick")
    assert list(powers.values()) == ["Strength", "Toughness"]
