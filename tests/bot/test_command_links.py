"""The commands that cards name, as they are sent."""

import pytest

from bot.ui.cards import Card
from bot.ui.markdown import advice, escape, prose
from bot.ui.render import message
from tests.support.table import Seat, as_sent, links, text


def ids(table):
    return {**table.commands(), **table.commands(table.guild)}


async def test_each_way_to_name_a_command(table):
    cases = {
        "`/roll`.": "</roll:{roll}>.",
        "`/roll dice:2d6` it": "</roll:{roll}> `dice:2d6` it",
        "`/combat start foes:4 shamblers`": "</combat start:{combat}> `foes:4 shamblers`",
        "`/gm undo` or `/gm screen`": "</gm undo:{gm}> or </gm screen:{gm}>",
        prose("Use /gm undo first"): "Use </gm undo:{gm}> first",
        prose("Use /save to roll"): "Use </save:{save}> to roll",
        prose("Use /timer instead"): "Use `/timer` instead",
        prose("Use /squad task, and/or 1/day"): "Use `/squad task`, and/or 1/day",
        advice("No map. Use /map add."): "No map. Use </map add:{map}>.",
    }
    unchanged = [
        "`/squad task ability:health`",
        "`/gm nothing` `/nothing` `/gm`",
        "```\n`/roll`\n```",
        "`1` /roll `2`",
        *map(escape, ["/roll", "`/roll`", "\\`/roll\\`", "</roll:1>", "https://a.test/`/roll`"]),
    ]
    for line, sent in {**cases, **{line: line for line in unchanged}}.items():
        card = table.env.bot.links.linked(Card(lines=[line], status=line), table.guild.id)
        assert card.lines == [card.status] == [sent.format(**ids(table))]


@pytest.mark.parametrize(
    "refusal",
    [
        "/gm undo is down.",
        "Nobody is called /gm undo here. Try again.",
        "I know no “x. Use /gm undo”. Try again.",
        "I know no “x”. Use /gm undo ”. Try again.",
        "No such hero. Did you mean /gm undo?",
        "No such hero. Pick from: /gm undo, /roll.",
    ],
)
def test_what_a_refusal_repeats_is_no_command(refusal):
    assert advice(refusal) == escape(refusal)


@pytest.mark.parametrize(("alert", "limit"), [(False, 4096), (True, 2000)])
async def test_links_give_way_before_any_line_does(table, alert, limit):
    lines = ["`/gm undo`"] * (limit // 12)
    card = table.env.bot.links.linked(Card(title="Full", lines=lines, alert=alert), table.guild.id)
    parts = message(card)
    sent = parts["content"] if alert else parts["embed"].description
    assert limit - 80 < len(sent) <= limit
    assert sent.count("/gm undo") == len(lines) > sent.count("</gm undo:") > 0


async def test_each_server_gets_its_own_ids_after_a_restart_too(table):
    guild = table.env.create_guild("Another")
    gm = Seat(table, guild.add_member(table.env.create_user("gm")), guild.create_text_channel("t"))
    await gm.run("campaign start")
    await table.restart()
    await table.wait(seconds=5)
    here, there = links(await table.gm.run("help")), links(await gm.run("help"))
    assert here["combat start"] == table.commands(table.guild)["combat"]
    assert there["combat start"] == table.commands(guild)["combat"] != here["combat start"]
    assert here["zombie noise"] == there["zombie noise"] == table.commands()["zombie"]


async def test_a_refusals_way_out_is_clickable(empty_table):
    refusal = await empty_table.gm.run("gm screen")
    assert links(refusal)["campaign start"] == empty_table.commands()["campaign"]


async def test_a_posted_card_is_clickable_and_is_stored_as_text(table):
    await table.gm.run("world setting", name="Fellsmore")
    assert any(links(each) for each in table.public())
    stored = table.sql("SELECT card FROM delivery UNION ALL SELECT events FROM journal")
    assert "`/" in str(stored)
    assert "</" not in str(stored)


async def test_a_dm_links_only_what_can_be_run_there(table):
    table.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062, times=1)
    await table.volt.invoke("help")
    [lost] = table.volt.dms
    assert {"roll", "save"} <= set(links(lost))
    assert "`/character random`" in as_sent(lost)
    table.forgiven = True


async def test_what_people_type_is_never_linked(table):
    typed = f"/gm undo, `/gm undo` </roll:{ids(table)['roll']}>"
    timer = await table.gm.run("timer start", label=typed[:27], time="5m")
    award = await table.gm.run("gm xp", amount=50, reason=typed)
    refusal = await table.volt.run("help", topic="`/xyzzy`")
    assert "gm undo" in text(timer)
    assert escape(typed) in as_sent(table.public()[-1])
    assert [links(each) for each in (timer, award, table.public()[-1])] == [{}] * 3
    assert list(links(refusal)) == ["help"]
