import json
import re
from random import Random

import pytest
from discord import Permissions
from discord.utils import utcnow

from db.admin import erase
from db.admin.migrate import migrate
from db.core.integrity import UnusableDatabase
from rules.campaigns.erasure import without_characters, without_member
from rules.core.play import CharacterFields
from rules.registry import GAMES
from tests.support.databases import contents, disk_that_holds, released, sql
from tests.support.record import export, log
from tests.support.releases import HEROES, RELEASES, reopen
from tests.support.table import controls, labels, text

SOMEONE = 1234567890123456789


@pytest.fixture
async def old(tmp_path):
    """Four games in mid-fight, with the same GM and two players."""
    async with reopen(RELEASES[0], released(tmp_path)) as table:
        yield table


def traces(database, snowflake):
    raw = b"".join(each.read_bytes() for each in database.parent.glob(f"{database.name}*"))
    return raw.count(str(snowflake).encode()), raw.count(snowflake.to_bytes(8, "big"))


async def forget(table, seat):
    await table.env.bot.scheduler.stop()
    await table.env.bot.store.close()
    assert all(traces(table.database, seat.id))
    erase.forget_member(table.database, seat.id, table.env.now())
    erase.rewrite(table.database)
    for snowflake in (seat.id, seat.member.user.dm_channel.id):
        assert traces(table.database, snowflake) == (0, 0)
    assert table.sql("PRAGMA foreign_key_check") == []
    await table.restart()


async def press_at_random(table, seats, rng, times):
    """On the newest cards and the oldest. A fault is logged, which fails the test."""
    for _ in range(times):
        cards = [each for each in table.public() if controls(each)]
        card, seat = rng.choice(rng.choice([cards, cards[-3:]])), rng.choice(seats)
        for _ in range(3):
            control = rng.choice(controls(card))
            if "options" in control:
                picks = rng.sample(control["options"], control["min_values"] or 1)
                values = [option["value"] for option in picks]
                result = await seat.member.select(card, values, custom_id=control["custom_id"])
            else:
                result = await seat.member.click(card, custom_id=control["custom_id"])
            if not ((card := result.response) and card.ephemeral and controls(card)):
                break


async def check_that_it_holds_together(table):
    """An import checks every reference between a campaign's parts, and draws them all."""
    elsewhere = table.gm.at(table.guild.create_text_channel("elsewhere"))
    table.sql("DELETE FROM guild")  # it lets only one role start campaigns
    answer = await elsewhere.run("campaign import", file=await export(table.gm))
    assert "Imported" in text(answer)


async def fight_on_in_superdead(table, seat):
    await table.gm.run("combat show")
    await seat.press(table.board, labels(table.board)[0])
    for _ in range(5):
        if "Round 1" in text(table.board):
            await table.gm.run("combat resolve")
    return "Round 2" in text(table.board)


async def fight_on_in_squad(table, seat):
    await seat.run("squad attack")
    await table.gm.run("squad next")
    return any("Round 2" in text(each) for each in table.public())


async def fight_on_in_armies(table, seat):
    await seat.run("armies attack")
    await table.gm.press(table.board, "GM: Next round")
    return any("ound 2" in text(each) for each in table.public())


async def fight_on_in_undead(table, seat):
    await seat.run("undead roll", action="smash")
    await table.gm.run("conquest end", won=True)
    return "GM: Aftermath" in "".join(labels(table.latest("🕯️")))


FIGHTS_ON = {
    "superdead": fight_on_in_superdead,
    "squad": fight_on_in_squad,
    "armies": fight_on_in_armies,
    "undead": fight_on_in_undead,
}


@pytest.mark.parametrize("game", HEROES)
@pytest.mark.parametrize("place", [0, 1])
async def test_the_others_fight_on_without_a_forgotten_player(old, game, place):
    old.sit_in(game)
    gone, stays = [old.volt, old.brick][place], [old.brick, old.volt][place]
    cast = "SELECT name, json_remove(sheet, '$.feelings[0].about_id') FROM character"
    others = old.sql(f"{cast} WHERE owner_id = ?", stays.id)
    dms, sent = len(gone.dms), len(old.env.backend.http_requests)
    await forget(old, gone)
    assert old.sql(cast) == others
    assert "Their characters have left the game" in text(old.public()[-1])
    assert "an erasure" in await old.gm.refused("gm undo")
    assert HEROES[game][place] not in text(await old.gm.run("character list"))
    assert "Session 2" in await log(old.gm, secrets=True)
    await check_that_it_holds_together(old)

    assert await FIGHTS_ON[game](old, stays)
    await old.wait(minutes=15)
    await press_at_random(old, [old.gm, stays], Random(place), 15)
    while "Undo" in labels(offer := await old.gm.run("gm undo")):
        await old.gm.press(offer, "Undo")
    assert len(gone.dms) == dms
    assert str(gone.id) not in str([each.json for each in old.env.backend.http_requests[sent:]])
    assert traces(old.database, gone.id) == (0, 0)


@pytest.mark.parametrize("game", HEROES)
@pytest.mark.parametrize("seed", range(2))
async def test_a_player_can_be_forgotten_at_any_moment(old, game, seed):
    old.sit_in(game)
    rng, (gone, stays) = Random(seed), [(old.volt, old.brick), (old.brick, old.volt)][seed % 2]
    await press_at_random(old, [old.gm, old.gm, gone, stays], rng, 20)
    await forget(old, gone)
    await old.gm.run("gm screen")
    await check_that_it_holds_together(old)
    await press_at_random(old, [old.gm, stays], rng, 15)


async def test_what_was_theirs_alone_goes_with_them(old):
    old.sit_in("superdead")
    await old.volt.run("character set", name="background", value="Law")
    await old.volt.run("macro save", name="Long", dice="+".join(["1d7"] * 30))
    await old.volt.run("roll", dice="Long", private=False)
    old.close_dms(old.volt)
    await old.gm.run("gm whisper", character="Volt", text="Never delivered")
    await old.gm.run("timer start", label=f"Ask <@{old.volt.id}>", time="1h")
    theirs = [b"Still owed", b"Never delivered", b"1d6+100", b"1d20+1000", b"Teleportation"]
    held = erase.held_for_member(old.database, old.volt.id)
    assert (held.characters, held.saved_rolls, held.only_gm_of) == (5, 2, [])
    [infection] = [each for each in old.gm.dms if "Volt turns" in text(each)]
    await forget(old, old.volt)
    assert [words for words in theirs if words in old.database.read_bytes()] == []
    assert old.sql("SELECT count(*) FROM repeat WHERE name = 'Long'") == [(0,)]
    assert infection.id not in [each.id for each in old.gm.dms]
    assert "Ask someone" in text(await old.gm.run("timer list"))
    assert "joins the story" in text(await old.volt.run("character random", name="Volt"))


async def test_a_campaign_whose_only_gm_is_forgotten_waits_for_another(old):
    await old.wait(seconds=30)
    assert len(erase.held_for_member(old.database, old.gm.id).only_gm_of) == 5
    await forget(old, old.gm)
    await old.wait(minutes=60)
    managers = old.guild.create_role("Managers", permissions=Permissions(manage_guild=True))
    heir = old.seat("heir", roles=[managers])
    for game in HEROES:
        old.sit_in(game)
        assert "has no GM" in text(old.public()[-1])
        assert "GMs: none" in text(await old.volt.run("campaign gms"))
        await old.volt.run("character show")
        assert "Only a GM" in await old.volt.refused("campaign gms", add=old.volt.member)
        await heir.at(old.channel).run("campaign gms", add=heir.member)
        assert "ammunition 3" in text(await heir.at(old.channel).run("gm screen"))
        await heir.at(old.channel).run("session resume")
    await old.wait(seconds=89)
    assert not any("Fuse" in each.content for each in old.public())
    await old.wait(seconds=2)
    [alarm] = [each for each in old.public() if "Fuse" in each.content]
    assert old.pinged(alarm) == {heir.id, old.volt.id, old.brick.id}


@pytest.mark.parametrize("others_rolled", [True, False])
@pytest.mark.parametrize(
    ("game", "test"), [("superdead", "courage"), ("squad", "health"), ("armies", "Notice")]
)
async def test_a_group_roll_that_waited_only_for_them_closes(
    empty_table, game, test, others_rolled
):
    table = empty_table
    table.env.bot.pipeline._rng = Random(1)
    await table.gm.run("campaign start", game=game)
    for seat in [table.volt, *[table.brick] * others_rolled]:
        await seat.run("character random", name=f"Hero {seat.member.name}")
    await table.gm.run("gm ask", attribute=test)
    card = table.public()[-1]
    if others_rolled:
        await table.brick.press(card, "Roll")
    await forget(table, table.volt)
    await table.brick.press(card, "Roll")
    [card] = [each for each in table.public() if each.id == card.id]
    assert "⏳" not in text(card)
    assert "Roll" not in labels(card)


async def test_a_campaign_with_nobody_else_goes_and_one_that_they_passed_by_keeps_its_undo(table):
    passer = table.seat("passer")
    await passer.at(table.guild.create_text_channel("own")).run("campaign start")
    await passer.run("roll", 3, dice="1d6")
    await table.gm.run("timer start", label="Fuse", time="1h")
    await forget(table, passer)
    assert table.sql("SELECT channel_id FROM campaign") == [(table.channel.id,)]
    await table.gm.undo()
    assert table.sql("SELECT * FROM timer") == []
    assert "Brick joins" in text(await table.gm.run("gm undo"))


async def test_a_server_is_erased_and_no_other_is_touched(old):
    home = old.guild
    old.guild = old.env.create_guild("Others")
    old.channel = old.guild.create_text_channel("table")
    stranger = old.seat("stranger")
    await stranger.run("campaign start")
    await stranger.run("character random", name="Stays")
    await old.env.bot.scheduler.stop()
    await old.env.bot.store.close()
    before = contents(old.database)
    assert erase.held_for_guild(old.database, home.id).campaigns == 5
    erase.forget_guilds(old.database, [home.id])
    erase.rewrite(old.database)
    for snowflake in [home.id, old.gm.id, *(each.id for each in old.channels.values())]:
        assert traces(old.database, snowflake) == (0, 0)
    assert contents(old.database)["macro"] == before["macro"]
    await old.restart()
    assert "Stays" in text(await stranger.run("character show"))
    await stranger.undo()


def test_a_column_or_table_added_later_is_swept_too(tmp_path):
    migrate(database := released(tmp_path))
    sql(
        database,
        "ALTER TABLE timer ADD COLUMN set_by INTEGER",
        f"UPDATE timer SET set_by = {SOMEONE}",
        "CREATE TABLE vote (voter INTEGER NOT NULL, note VARCHAR, others JSON)",
        f"INSERT INTO vote VALUES ({SOMEONE}, 'theirs', '[]'), "
        f"(7, 'for <@{SOMEONE}>', '[7, {SOMEONE}]')",
    )
    erase.forget_member(database, SOMEONE, utcnow())
    erase.rewrite(database)
    assert traces(database, SOMEONE) == (0, 0)
    assert sql(database, "SELECT * FROM vote") == [(7, "for someone", "[7]")]
    assert sql(database, "SELECT count(*), count(set_by) FROM timer") == [(12, 0)]


def test_a_servers_or_a_channels_id_is_not_taken_for_a_persons(tmp_path):
    database = released(tmp_path)
    for snowflake in sql(database, "SELECT guild_id, channel_id FROM campaign")[0]:
        with pytest.raises(UnusableDatabase, match="id of a server, a channel"):
            erase.held_for_member(database, snowflake)


def test_on_a_full_disk_nothing_is_half_erased(tmp_path):
    migrate(database := released(tmp_path))
    before = contents(database)
    [member_id] = json.loads(sql(database, "SELECT gms FROM campaign")[0][0])
    with disk_that_holds(40_000), pytest.raises(UnusableDatabase, match="Nothing was erased"):
        erase.forget_member(database, member_id, utcnow())
    assert contents(database) == before


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"members": [1, SOMEONE]}, {"members": [1]}),
        ({str(SOMEONE): {"step": 1}, "1": {}}, {"1": {}}),
        ({"waits_for": SOMEONE}, {"waits_for": 0}),
        ([f"<@{SOMEONE}> and <@!{SOMEONE}>, {SOMEONE}"], ["someone and someone, 0"]),
    ],
)
def test_an_id_leaves_a_document(before, after):
    assert without_member(before, SOMEONE) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"heroes": {"ada": {}, "bo": {}}}, {"heroes": {"bo": {}}}),
        ({"aboard": ["ada", "bo"], "prey_id": "ada"}, {"aboard": ["bo"], "prey_id": None}),
        ({"a": {"hero_id": "ada"}, "b": {"hero_id": "bo"}}, {"b": {"hero_id": "bo"}}),
        ({"timers": {"a": {"cue": {"hero_id": "ada"}}}}, {"timers": {}}),
        ({"rolls": {"a": {"aim": {"target_id": "ada"}}}}, {"rolls": {}}),
        ({"delayed": [{"target_id": "ada"}]}, {"delayed": []}),
        (
            {"treated": {"bo": [["ada", "Kit"], ["bo", "Kit"]]}},
            {"treated": {"bo": [["bo", "Kit"]]}},
        ),
        ({"npcs": {"ada": {"name": "Ada"}}}, {"npcs": {"ada": {"name": "Ada"}}}),
        ({"ranges": {"bo": "ada"}, "flaws": ["ada"]}, {"ranges": {"bo": "ada"}, "flaws": ["ada"]}),
    ],
)
def test_a_character_leaves_a_document(before, after):
    every = [game.character_fields for game in GAMES.values()]
    fields = CharacterFields(
        holders={field for each in every for field in each.holders},
        subjects={field for each in every for field in each.subjects},
        parts={field for each in every for field in each.parts},
    )
    assert without_characters(before, {"ada"}, fields) == after


@pytest.mark.parametrize("game", HEROES)
def test_a_typed_id_erases_what_a_random_one_would_and_no_word_like_it(game):
    stored = (RELEASES[-1] / f"{game}.campaign.json").read_text(encoding="utf-8")
    document = {part: json.loads(stored)[part] for part in ("state", "characters", "timers")}
    stored, cast = json.dumps(document), set(document["characters"])
    words, fields = set(re.findall('"([a-z]{1,10})"', stored)), GAMES[game].character_fields
    assert {"name", "sheet"} <= words
    for key in cast:
        expected = without_characters(document, {key}, fields)
        assert key not in json.dumps(expected)
        for word in words:
            typed = json.loads(stored.replace(key, word))
            assert without_characters(typed, {word}, fields) == expected, word
