import json

from rules.campaigns.sessions import KickoffDrafted
from rules.games.squad.combat.battles import Appeared
from rules.games.squad.combat.board import Board
from rules.games.squad.combat.turning import Turned
from tests.support.games.squad import zombies
from tests.support.meaning import assert_only_in, card_of, event, line_with, showing, shown
from tests.support.record import export, log
from tests.support.table import labels


async def mid_fight(table):
    table.dice.free = True
    await table.gm.run("squad fight", zombie="Typical", count=2)
    await table.gm.run("squad hurt", character="Ada", damage=3, bite="average")
    await table.gm.run("gm ask", attribute="health")
    return table.guild.create_text_channel("elsewhere")


async def test_a_fight_and_its_secrets_travel_in_an_export(table):
    channel = await mid_fight(table)
    await table.gm.at(channel).run("campaign import", file=await export(table.gm))
    first, second = (state for (state,) in table.sql("SELECT state FROM campaign"))
    assert first.replace(str(table.channel.id), str(channel.id)) == second
    assert len(showing(table.public(channel), Board)) == 1


async def test_a_file_that_has_lost_a_survivor_is_refused(table):
    channel = await mid_fight(table)
    name, data = await export(table.gm)
    file = (name, json.dumps({**json.loads(data), "characters": {}}).encode())
    assert "no survivor" in await table.gm.at(channel).refused("campaign import", file=file)


async def test_the_record_and_the_kickoff_tell_the_story_without_the_board(table):
    await mid_fight(table)
    record = await log(table.volt)
    assert table.env.bot.registry.draw(shown(table, Appeared)).title in record
    assert shown(table, Appeared).name == "Typical zombie"
    assert_only_in(table.board, table.board.embeds[0].title, hidden_from=[record])
    assert "fight" in event(await table.gm.run("session start"), KickoffDrafted).kickoff.situation


async def test_undoing_a_fight_closes_a_board_that_was_reposted(table):
    table.dice.free = True
    await table.gm.run("squad fight", zombie="Tough")
    await table.gm.run("squad next")
    assert "GM: View" in labels(table.board)
    await table.gm.undo()
    await table.gm.undo()
    assert not [each for each in table.public() if "GM: View" in labels(each)]


async def test_a_fight_in_another_channel_can_be_ended_from_the_screen(table):
    table.dice.free = True
    await table.gm.at(await table.thread()).run("squad fight", zombie="Tough")
    assert "/gm screen" in await table.gm.refused("squad fight", zombie="Tough")
    await table.gm.press(await table.gm.run("gm screen"), "End fight")
    await table.gm.run("squad fight", zombie="Typical")
    assert list(zombies(table.board)) == ["Typical zombie"]


async def test_a_turning_is_told_where_the_gm_is_with_its_dice_and_any_change(table):
    aside = table.gm.at(await table.thread(private=True))
    await aside.run("squad hurt", 1, 5, character="Ada", damage=3, bite="average")
    await table.gm.fill(table.gm.dms[-1], "Change Ada", "0")
    await table.gm.run("squad turn", 1, character="Ada")
    told = shown(table, Turned)
    assert (told.name, told.was_dead, told.edited) == ("Ada", False, True)
    assert line_with(card_of(table, Turned), "d8", 5)


async def test_a_death_is_a_headline(table):
    await table.gm.run("squad hurt", character="Ada", damage=40)
    assert line_with(await table.volt.run("session recap"), "Ada died.")
