from rules.campaigns.characters import SheetShown
from rules.games.superdead.heroes.powers import ControlLost, PowerUsed
from rules.games.superdead.heroes.stress import Stressed, StressOwed
from rules.games.superdead.model.state import Save
from rules.games.superdead.rolls.difficulty import Source
from rules.games.superdead.rolls.saves import Saved
from tests.support.meaning import event, line_with, mentions
from tests.support.table import text


async def test_a_surge_is_one_card_with_its_roll_cost_and_save(table):
    card = await table.brick.run("power surge", 10, 7, 2, 5, 8, 4)
    assert not card.ephemeral
    used, stressed = event(card, PowerUsed), event(card, Stressed)
    assert (used.name, used.power, used.surge_dice) == ("Brick", "Strength", 1)
    assert (used.roll.pool, used.roll.explosions) == ([10, 7, 2, 5], [8])
    assert (used.roll.hits, used.roll.target, used.roll.rank, used.roll.total) == (3, 6, 3, 6)
    assert line_with(card, 10, 7, 2, 5, 8)
    assert mentions(card, "Brick", "Strength", "2d10", 2000, 200)
    assert (stressed.points, stressed.stress) == (1, 1)
    assert stressed.saves == [Save(die=4, modifier=0, score=7, passed=True)]
    assert table.sheet("Brick")["stress"] == 1


async def test_an_ordinary_roll_takes_one_http_call(table):
    for seat, options in [(table.volt, {}), (table.gm, {"character": "Volt"})]:
        before = len(table.requests)
        await seat.run("power use", 7, 4, 2, **options)
        await table.wait(minutes=5)
        assert len(table.requests) == before + 1


async def test_cracking_then_losing_control_then_recovering(table):
    volt = table.volt
    assert event(await volt.run("power surge", 6, 6, 2, 3, 7, 2, 8, dice=2), Stressed).cracked
    saved = event(await volt.run("save", 5, attribute="athletics"), Saved)
    assert saved.difficulty.sources == [Source(name="cracked", modifier=1)]
    card = await volt.run("power use", 1, 2, 8, 5, power="energy")
    roll, lost = event(card, PowerUsed).roll, event(card, ControlLost)
    assert (roll.pool, roll.low, roll.hits, roll.out_of_control) == ([1, 2, 8], 2, 1, True)
    assert (lost.power, lost.mishap, lost.rank) == ("Energy Control", "weakened", 2)
    assert await volt.suggestions("power use", "power", "en") == {
        "Energy Control +2": "Energy Control"
    }
    await volt.run("character set", name="stress", value="2")
    sheet = event(await volt.run("character show"), SheetShown).character.sheet
    assert (sheet.powers[0].rank, sheet.cracked) == (3, False)


async def test_a_wild_surge_shows_its_roll_and_its_stress(table):
    await table.volt.run("character set", name="stress", value="4")
    await table.volt.run("character set", name="cracked", value="yes")
    card = await table.volt.run("power use", 1, 3, 8, 9, 10, 6, 7, 2, 5, 9)
    roll = event(card, ControlLost).wild_roll
    assert (roll.pool, roll.explosions, roll.target) == ([10, 6, 7, 2, 5], [9], 6)
    assert (roll.hits, roll.low, roll.low_under, roll.rank, roll.total) == (4, 1, 4, 3, 6)
    assert line_with(card, 10, 6, 7, 2, 5, 9)
    assert table.sheet("Volt")["stress"] == 6


async def test_a_save_names_each_modifier(table):
    await table.volt.run("character set", name="wounds", value="3")
    card = await table.volt.run("save", 3, skill="shooting", difficulty="easy")
    saved = event(card, Saved)
    assert (saved.name, saved.attribute, saved.skill) == ("Volt", "athletics", "shooting")
    assert saved.save == Save(die=3, modifier=1, score=5, passed=True)
    assert mentions(card, "easy -1", "untrained +1", "wounded +2", "not all of them count")


async def test_a_hopeless_save_warns_first_and_can_still_be_rolled_once(table):
    warning = await table.volt.run("save", attribute="personality", difficulty="extremely hard")
    assert warning.ephemeral
    card = await table.volt.press(warning, "Roll anyway", 1)
    saved = event(card, Saved)
    assert (saved.name, saved.attribute, saved.save.passed) == ("Volt", "personality", False)
    assert not card.ephemeral
    assert "pressed already" in text(await table.volt.press(warning, "Roll anyway"))


async def test_rank_and_score_need_no_campaign(empty_table):
    volt = empty_table.volt
    card = await volt.run("power surge", 10, 6, 2, 3, 7, 4, rank=3, dice=2)
    used, owed = event(card, PowerUsed), event(card, StressOwed)
    assert (used.name, used.surge_dice, used.roll.total) == (None, 2, 6)
    assert (owed.points, owed.saves) == (3, 3)
    assert event(await volt.run("save", 5, score=5), Saved).save.passed
    with empty_table.rolling(6, 6, 1):
        in_dm = await volt.member.user.slash("power use", rank=2, power="Fire")
    used = event(in_dm.response, PowerUsed)
    assert (used.power, used.roll.total) == ("Fire", 4)
    assert empty_table.journal_length() == 0


async def test_rank_leaves_a_sheet_alone_unless_its_hero_is_named(table):
    await table.volt.run("power surge", 1, 2, 3, 4, rank=5)
    assert table.sheet("Volt")["stress"] == 0
    card = await table.volt.run("power surge", 1, 2, 3, 4, 1, rank=5, character="Volt")
    assert event(card, PowerUsed).roll.total == 5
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
    assert not event(await table.volt.run("save", 5, attribute="athletics"), Saved).save.passed


async def test_heroes_autocomplete_for_whoever_may_play_them(table):
    assert list(await table.volt.suggestions("power surge", "character")) == ["Volt"]
    assert list(await table.gm.suggestions("save", "character")) == ["Brick", "Volt"]
    powers = await table.gm.suggestions("power surge", "power", character="Brick")
    assert list(powers.values()) == ["Strength", "Toughness"]
