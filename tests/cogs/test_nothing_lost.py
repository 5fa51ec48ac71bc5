"""Small losses: a draft's picks, an NPC's notes, room for characters, and reaching an undo."""

import pytest

from rules.campaigns import characters
from rules.dice.events import RolledOpenly
from rules.games.superdead.heroes.creation import Drafted
from rules.transfer.campaign_files import Unpacked
from tests.support.meaning import assert_only_in, event, events, line_with, mentions, showing
from tests.support.record import export
from tests.support.table import controls, labels, text
from tests.support.twins import play_twins


async def write_in_unchanged(seat, card):
    form = await seat.member.click(card, label="Write in")
    boxes = [row["component"] for row in form.modal["components"]]
    return await seat.submit(form, *(box.get("value") or "" for box in boxes))


@pytest.fixture
async def builder(table):
    """A draft with every step filled in, open at the last."""
    table.dice.free = True
    await table.volt.run("character create")
    [card] = showing(table.messages(), Drafted)
    while True:
        await table.volt.press(card, "Roll for me")
        if "Next" not in labels(card):
            return card
        await table.volt.press(card, "Next")


def draft(table):
    [(stored,)] = table.sql(
        "SELECT json_remove(value, '$.step') FROM campaign, json_each(state, '$.drafts')"
    )
    return stored


async def test_write_in_keeps_every_earlier_pick(table, builder):
    before = draft(table)
    assert '"drawback":{' in before
    while "Back" in labels(builder):
        if "Write in" in labels(builder):
            await write_in_unchanged(table.volt, builder)
            assert draft(table) == before, text(builder)
        await table.volt.press(builder, "Back")


async def test_other_ranks_keep_a_powers_attack_and_drawback(table):
    table.dice.free = True
    await table.volt.run("character create")
    [card] = showing(table.messages(), Drafted)
    for step in [
        "Next",
        "Ranks: +3, +1",
        "Power +3: Strength",
        "Next",
        "precise",
        "Next",
        "Build Up +1",
        "Back",
        "Back",
        "Ranks: +2, +2",
    ]:
        await (table.volt.press if step in labels(card) else table.volt.pick)(card, step)
    assert line_with(card, "Strength +3", "Build Up")
    assert "precise" in draft(table)


async def test_start_over_asks_first(table, builder):
    before = draft(table)
    await table.volt.press(builder, "Start over")
    assert draft(table) == before
    await table.volt.press(builder, "Keep my hero")
    assert (draft(table), event(builder, Drafted).draft.step) == (before, 8)
    for _ in range(2):
        await table.volt.press(builder, "Start over")
    assert '"powers":[]' in draft(table)


async def test_a_random_hero_finishes_the_draft(table, builder):
    before = draft(table)
    await table.volt.run("character random", name="Spark")
    assert all(bond["story"] in before for bond in table.sheet("Spark")["bonds"])
    assert table.sheet("Spark")["gear"]


@pytest.mark.parametrize("game", ["squad", "undead"])
async def test_starting_over_in_another_game_leaves_the_picks_on_their_card(empty_table, game):
    await empty_table.gm.run("campaign start", game=game)
    volt = empty_table.volt
    card = await volt.run("character create")
    first = controls(card)[0]
    await (volt.pick(card, "") if "options" in first else volt.press(card, first["label"]))
    fresh = await volt.press(card, "Start over")
    assert ("✅" in text(card), "✅" in text(fresh)) == (True, False)


@pytest.mark.parametrize(
    ("game", "blocks", "kept"),
    [
        ("superdead", ["Criminal", "Scientist"], {"notes": "Owes Volt", "powers": "Flight +2"}),
        ("squad", ["Unique zombie"] * 2, {"killed by": "Silver", "powers": "aquatic"}),
        ("undead", ["Tier 1", "Tier 2"], {"trait": "Owes Vesper", "moves": "Smite"}),
    ],
)
async def test_a_new_stat_block_keeps_what_the_gm_wrote(empty_table, game, blocks, kept):
    gm = empty_table.gm
    empty_table.dice.free = True
    await gm.run("campaign start", game=game)
    await gm.run("gm npc", name="Boss", like=blocks[0])
    for field, value in kept.items():
        await gm.run("gm npc", name="Boss", field=field, value=value)
    card = text(await gm.run("gm npc", name="boss", like=blocks[1])).lower()
    assert all(value.lower() in card for value in kept.values())


async def test_the_retired_make_room_and_a_gm_can_erase_them(table, monkeypatch):
    table.dice.free = True
    gm, volt = table.gm, table.volt
    monkeypatch.setattr(characters, "MAX_IN_PLAY", 2)
    monkeypatch.setattr(characters, "MAX_CHARACTERS", 3)
    await volt.run("zombie bite")
    await gm.run("combat start", foes="criminal")
    bitten = await gm.run("zombie infections")
    assert mentions(table.board, "Volt")
    assert "/character retire" in await volt.refused("character random", name="Spark")
    assert "isn't retired" in await gm.refused("character retire", character="Volt", erase=True)
    await volt.run("character retire", character="Volt")
    await volt.run("character random", name="Spark")
    assert "in play" in await volt.refused("character retire", character="Volt", back=True)
    await volt.run("character retire", character="Spark")
    assert "erase:True" in await volt.refused("character random", name="Third")
    assert "GMs" in await volt.refused("character retire", character="Volt", erase=True)
    await gm.run("character retire", character="Volt", erase=True)
    assert_only_in(bitten, "Volt", hidden_from=[table.board, await gm.run("zombie infections")])
    moved = gm.at(table.guild.create_text_channel("elsewhere"))
    assert events(await moved.run("campaign import", file=await export(gm)), Unpacked)
    await gm.undo()
    assert "Volt" in text(await gm.run("zombie infections"))


async def test_undo_passes_over_a_strangers_rolls(table):
    await table.gm.run("timer start", label="Mistake", time="5m")
    stranger = table.seat("stranger")
    roll = await stranger.run("roll", 3, dice="d6")
    await stranger.press(roll, "Roll again", 4)
    await table.gm.undo()
    assert table.sql("SELECT * FROM timer") == []
    assert events(roll, RolledOpenly)


async def test_a_gm_can_skip_past_the_players_rolls_but_past_no_change(table):
    await table.gm.run("timer start", label="Mistake", time="5m")
    rolls = [await seat.run("roll", 3, dice="d6") for seat in (table.volt, table.brick)]
    offer = await table.gm.press(await table.gm.run("gm undo"), "Skip past rolls…")
    assert ("Mistake" in text(offer), labels(offer)) == (True, ["Undo"])
    stale = await table.gm.press(await table.gm.run("gm undo"), "Skip past rolls…")
    await table.gm.press(offer, "Undo")
    assert table.sql("SELECT * FROM timer") == []
    assert showing(rolls, RolledOpenly) == rolls
    assert "no longer the last" in text(await table.gm.press(stale, "Undo"))


async def test_an_invention_is_secret_until_a_hero_has_held_it(table):
    await table.gm.run("gear invent", name="Sunblade", damage="3d10")
    assert await table.volt.suggestions("gear add", "item", "sunb") == {}
    await table.gm.run("gear add", item="Sunblade", character="Brick")
    await table.brick.run("gear drop", item="Sunblade")
    assert list(await table.volt.suggestions("gear add", "item", "sunb")) == ["Sunblade (unique)"]


async def test_no_road_shows_a_player_what_the_gm_has_invented(tmp_path):
    async def game(table, names):
        volt = table.volt
        for name in names:
            await table.gm.run("gear invent", name=name, rarity="common")
        await volt.run("gear add", item="Rope")
        for command, option in [
            ("add", "item"),
            ("scavenge", "item"),
            ("barter", "want"),
            ("forget", "item"),
        ]:
            await volt.suggestions(f"gear {command}", option, "sun")
        await volt.run("gear add", item="Sunblade (common)")
        await volt.run("gear scavenge", item="Sunbl")
        await volt.run("gear barter", offer="Rope", want="Sunbl")
        await volt.run("gear scavenge", 1, 1)
        await volt.run("campaign dice")
        card = await volt.run("gear catalogue")
        while "Next" in labels(card):
            await volt.press(card, "Next")

    await play_twins(tmp_path, game, ["Sunblade", "Sunspear"], ["Moonblade"])
