"""NPCs as people: made in a form, named in any command, handed over, and risen."""

import pytest

from rules.games.superdead.harm.treatment import Treated
from rules.games.superdead.heroes.npcs import NpcSeen
from rules.games.superdead.heroes.powers import PowerUsed
from rules.games.superdead.rolls.group_saves import Asked
from rules.games.superdead.rolls.saves import Saved
from tests.cogs.games.superdead.shown import board, fight, foes, hero, state
from tests.support.meaning import event, mentions
from tests.support.record import export
from tests.support.table import labels, text
from tests.support.tour import tour
from tests.support.twins import play_twins

DETAILS = "Powers: Plant Control +1\nGear: Knife, Rope\nNotes: Afraid of the mayor"


async def make(table, name="Botanist", side="ally", scores="4 6 5 5", details=DETAILS):
    listed = await table.gm.run("gm npc")
    return await table.gm.fill(listed, "New NPC…", name, side, "Scientist", scores, details)


def npc(table, key="botanist"):
    return state(table).npcs[key]


async def test_one_form_makes_an_npc_and_edits_them(table):
    card = await make(table)
    made = npc(table)
    assert (card.ephemeral, made.side, made.sheet.scores["intelligence"]) == (True, "ally", 6)
    assert [item.name for item in made.sheet.gear] == ["Knife", "Rope"]
    await table.volt.run("stress bond", name="Botanist", story="She fed me")
    await table.gm.fill(card, "Edit…", "Ivy", "bystander", "", "", "Wounds: 3")
    edited = npc(table, "ivy")
    assert (edited.toughness, edited.side, edited.notes) == (3, "bystander", made.notes)
    assert [bond["name"] for bond in table.sheet("Volt")["bonds"]] == ["Ivy"]


@pytest.mark.parametrize(
    "wrong", [{"name": "Volt"}, {"side": "neutral"}, {"scores": "4 6"}, {"details": "a knife"}]
)
async def test_a_bad_form_makes_nobody(table, wrong):
    assert (await make(table, **wrong)).ephemeral
    assert state(table).npcs == {}


async def test_a_gm_names_an_npc_where_a_hero_can_be_named_and_the_dice_stay_private(table):
    await make(table)
    gm, her, public = table.gm, {"character": "Botanist"}, len(table.public())
    assert event(await gm.run("save", 6, attribute="intelligence", **her), Saved).save.passed
    assert event(await gm.run("power use", 6, 6, 1, **her), PowerUsed).roll.total == 3
    await gm.run("gear add", item="Handgun", **her)
    assert mentions(await gm.run("gear list", **her), "Handgun", "Knife")
    assert len(table.public()) == public
    await gm.run("gear give", item="Rope", to="Volt", **her)
    assert [item["name"] for item in table.sheet("Volt")["gear"]][-1] == "Rope"
    await gm.run("damage", amount=20, **her)
    assert npc(table).fate == "down"
    assert event(await table.volt.run("treat", 1, patient="Botanist"), Treated).passed
    assert npc(table).fate == "alive"


async def test_players_know_an_npc_only_once_met_and_only_in_words(table):
    await make(table)
    assert "Botanist" not in await table.volt.suggestions("treat", "patient")
    await table.gm.run("combat start", foes="shambler", allies="Botanist")
    assert [each.name for each in board(table).allies] == ["Botanist"]
    seen = await table.volt.run("character show", character="Botanist")
    assert event(seen, NpcSeen).side == "ally"
    assert not any(word in text(seen) for word in ["mayor", "Knife", "Plant"])
    await table.volt.refused("save", attribute="courage", character="Botanist")


async def test_a_player_is_handed_an_ally_and_declares_for_both(table):
    await make(table)
    await table.gm.run("character lend", character="Botanist", to=table.volt.member)
    assert not (
        await table.volt.run("save", 1, attribute="courage", character="Botanist")
    ).ephemeral
    await table.gm.run("combat start", foes="shambler", allies="Botanist")
    for label in ("Advance", "Withdraw"):
        await table.volt.press(table.board, label)
    plans = [hero(table, name).plan.split()[0] for name in ("Volt", "Botanist")]
    assert (plans, board(table).waiting_for) == (["advance", "withdraw"], ["Brick"])


@pytest.mark.parametrize(("way", "mutant"), [("shambler", False), ("mutant", True)])
async def test_whoever_turns_rises_in_one_press_and_their_player_carries_on(table, way, mutant):
    await make(table)
    await table.gm.run("combat start", foes="scientist", allies="Botanist")
    await table.gm.run("zombie bite", 1, target="Volt")
    await table.gm.fill(table.gm.dms[-1], "Change", "now")
    for label in ("Turn now", f"Rise as a {way}"):
        secret = [each for each in table.gm.dms if label in labels(each)][-1]
        await table.gm.press(secret, label)
    assert "Volt (risen)" in foes(table)
    risen = list(fight(table).foes.values())[-1]
    assert (risen.at, risen.is_super) == (0, mutant)
    ended = next(each for each in table.public() if "Play an ally" in labels(each))
    assert "New hero" in labels(ended)
    await table.volt.pick(await table.volt.press(ended, "Play an ally"), "Botanist")
    assert [each.name for each in board(table).heroes] == ["Brick", "Botanist"]


async def test_a_gm_confirms_that_foes_break(table):
    await table.gm.run("combat start", foes="2 criminals")
    await table.gm.run("combat set", 10, who="Criminal A", name="wounds", value="9")
    assert "Criminal B" in foes(table)
    await table.gm.press(await table.gm.press(table.board, "GM: View"), "They break")
    assert (list(foes(table)), board(table).phase) == (["Criminal A"], "over")


async def test_an_allys_numbers_dice_and_bite_stay_behind_the_screen(tmp_path):
    async def game(table, secret):
        scores, dodge, bite = secret
        await make(table, scores=scores, details="Gear: none")
        await table.gm.run("gm npc", name="Spy", field="notes", value=scores)
        await table.gm.run("combat start", foes="shambler", range="immediate", allies="Botanist")
        await table.gm.run("combat set", who="Botanist", name="attacks", value="True")
        for name in ("Volt", "Brick"):
            await table.gm.run("combat set", who=name, name="feet", value="200")
        await table.gm.run("combat next")
        await table.gm.run("combat resolve", dodge, *bite)
        assert state(table).infections
        await table.gm.run("combat end")
        await tour(table)

    await play_twins(tmp_path, game, ("3 6 5 5", 9, [9]), ("6 2 2 2", 10, [1]))


async def test_where_a_hidden_foe_stands_moves_nothing_that_players_see(tmp_path):
    async def game(table, feet):
        await table.gm.run("combat start", foes="3 shamblers", feet=900)
        await table.gm.run("combat add", foes="police sniper", hidden=True, feet=feet)
        await table.volt.press(table.board, "Advance")
        await table.gm.run("combat next")
        await table.gm.run("combat show")
        await table.gm.run("combat set", who="Sniper", name="feet", value=str(feet))
        await table.volt.press(table.board, "Change…")

    await play_twins(tmp_path, game, 20, 2000)


async def test_a_foes_damage_dice_do_not_tell_their_power(tmp_path):
    async def game(table, secret):
        rank, damage = secret
        await table.gm.run("gm npc", name="Vibora", field="powers", value=f"Venom +{rank}")
        await table.gm.run("combat start", foes="Vibora")
        await table.gm.run("combat next")
        await table.gm.run("combat resolve", 6, 1, 1, *damage)

    await play_twins(tmp_path, game, (1, [9]), (6, [3, 3, 3]))


async def test_an_ally_stands_in_for_a_lost_hero(table):
    await make(table)
    await table.gm.run("character set", character="Volt", name="life", value="dead")
    await table.gm.run("character lend", character="Botanist", to=table.volt.member)
    assert mentions(await table.volt.run("character show"), "Botanist", "down at 2")
    await table.gm.run("gm ask", attribute="courage")
    asked = table.public()[-1]
    heir = table.seat("heir").at(table.guild.create_text_channel("elsewhere"))
    assert "Imported" in text(await heir.run("campaign import", file=await export(table.gm)))
    await table.volt.press(asked, "Roll", 1)
    assert event(asked, Asked).results["Botanist"].passed
    await table.gm.run("combat start", foes="shambler")
    assert board(table).waiting_for == ["Brick", "Botanist"]


async def test_a_foe_is_not_lent(table):
    await make(table, side="foe")
    assert "foe" in await table.gm.refused(
        "character lend", character="Botanist", to=table.volt.member
    )


async def test_whoever_has_yet_to_rise_waits_on_the_desk(table):
    await table.gm.run("zombie bite", 1, target="Volt")
    await table.gm.press(desk := await table.gm.run("play"), "Turn now")
    await table.gm.press(desk, "Rise as a shambler")
    await table.gm.undo()
    await table.gm.press(desk := await table.gm.run("play"), "Let them lie")
    assert "Rise as a mutant" not in labels(desk)
