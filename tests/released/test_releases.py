"""Whatever a released version stored opens whole. `make.py` says what each folder holds."""

import json
import sqlite3
from contextlib import closing

import pytest

from db.admin.migrate import migrate
from rules.campaigns import discord_ids
from rules.campaigns.reminders import Reminded
from rules.games.superdead.director.scenes.endings import Unveiled
from rules.games.superdead.director.view import SceneShown
from tests.support.meaning import card_of, mentions
from tests.support.pictures import RED, files_of, portrait_on
from tests.support.record import attached, export, log
from tests.support.releases import HEROES, RELEASES, copy_of, each_of, holding
from tests.support.table import labels, text
from tests.support.voices import who_said

each_game = pytest.mark.parametrize("game", HEROES)


def lost(before, after):
    """Where the later document lacks a value or has another. It may have more fields."""
    now = dict(discord_ids.walk(after))
    values = (each for each in discord_ids.walk(before) if not isinstance(each[1], dict | list))
    changed = [path for path, value in values if path not in now or now[path] != value]
    return [path for path in changed if not is_converted(path)]


def is_converted(path):
    """A Super Dead foe's band becomes a position, and their wounds move to their NPC."""
    in_a_fight = path[:2] == ("state", "fights") and path[3:4] in [("foes",), ("hidden",)]
    return in_a_fight and path[5:6] in [("band",), ("ranges",), ("wounds",)]


def rows(database):
    """Every table's rows, by primary key."""
    tables = {}
    with closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            columns = connection.execute(f'PRAGMA table_info("{table}")')
            key = [column["name"] for column in columns if column["pk"]] or ["name"]
            found = connection.execute(f'SELECT * FROM "{table}"')
            tables[table] = {tuple(row[part] for part in key): dict(row) for row in found}
    del tables["alembic_version"]
    return tables


def test_the_first_release_is_among_them():
    assert "0.1.0" in [folder.name for folder in RELEASES]


def test_migrating_loses_no_row_and_no_value(release, tmp_path):
    database = copy_of(release, tmp_path)
    before = rows(database)
    migrate(database)
    after = rows(database)
    assert all(before.values())
    assert lost(before, after) == []
    assert [len(after[table]) for table in before] == [len(each) for each in before.values()]


@each_game
async def test_a_campaign_reads_as_it_was_left(old, release, game):
    old.sit_in(game)
    filed = json.loads((release / f"{game}.campaign.json").read_bytes())
    assert lost(filed, json.loads((await export(old.gm))[1])) == []
    for seat, hero in zip([old.volt, old.brick], HEROES[game], strict=True):
        assert hero in text(await seat.run("character show"))
    screen = text(await old.gm.run("gm screen"))
    assert all(words in screen for words in ["Fuse", "Patrol", "ammunition 3"])
    assert "Rope" in text(await old.volt.run("table roll", 1, name="Loot"))
    assert "Session 2" in await log(old.volt)


@each_of(RELEASES[2:])
@each_game
async def test_notes_portraits_posts_and_lines_are_there(old, game):
    old.sit_in(game)
    note = await old.gm.run("note show", note="Ferry")
    assert "at dawn" in text(note)
    assert b"North" in files_of(old, note).values()
    assert portrait_on(old, await old.volt.run("character show")) == RED
    [post] = [each for each in old.public() if "Who is there?" in text(each)]
    assert HEROES[game][0] in await who_said(old.gm, post)
    assert mentions(await old.volt.run("session lines"), "Spiders", "Surgery")


@each_of(RELEASES[2:])
async def test_a_story_with_no_gm_goes_on_from_its_vote_and_unveils_its_bite(old):
    old.sit_in("story")
    await old.brick.press(holding(old, "Go to the counter"), "Go to the counter")
    assert "Put her down" in labels(card_of(old, SceneShown))
    for label in ["Walk away…", "Switch her off"]:
        for seat in (old.volt, old.brick):
            await seat.press(holding(old, label), label)
    assert mentions(card_of(old, Unveiled), "fatal")


@each_of(RELEASES[2:])
async def test_a_roll_in_a_thread_still_waits_by_post(old):
    old.sit_in("cellar")
    asked = holding(old, "Roll")
    await old.wait(minutes=60)
    assert old.brick.id in old.pinged(card_of(old, Reminded))
    await old.brick.press(asked, "Roll", 1)
    assert "Brick: 🎲" in text(old.latest("Courage"))


async def test_what_was_owed_goes_out_once_and_the_timers_fire(old):
    def said(messages, words):
        return sum(words in text(each) for each in messages)

    def alarms(name):
        return [each for each in old.public(old.channels[name]) if "Fuse" in each.content]

    assert said(old.volt.dms, "Still owed") == 0
    await old.wait(seconds=119)
    assert [said(old.volt.dms, f"Still owed in {game}") for game in HEROES] == [1] * 4
    assert not any(map(alarms, HEROES))
    await old.wait(seconds=2)
    for game in HEROES:
        [alarm] = alarms(game)
        assert old.pinged(alarm) == {old.gm.id, old.volt.id, old.brick.id}
    old.sit_in("paused")
    assert not alarms("paused")
    await old.gm.run("session resume")
    await old.wait(minutes=2)
    assert len(alarms("paused")) == 1


@each_game
async def test_a_beat_timer_has_the_beats_that_it_had(old, game):
    old.sit_in(game)
    await old.gm.run("timer beat", count=2)
    assert "Patrol" in text(await old.gm.run("timer list"))
    await old.gm.run("timer beat")
    assert "Patrol" not in text(await old.gm.run("timer list"))


@each_game
async def test_undo_takes_back_all_that_the_release_did(old, game):
    old.sit_in(game)
    await old.gm.undo()
    assert "Flood" in text(await old.gm.run("timer list"))
    while "Undo" in labels(offer := await old.gm.run("gm undo")):
        assert "Undone" in text(await old.gm.press(offer, "Undo"))
    assert "nothing to undo" in text(offer)
    assert not await old.gm.suggestions("character show", "character")


async def test_what_was_kept_for_people_and_for_the_server_is_there(old):
    assert "103" in text(await old.volt.run("roll", 3, dice="Punch"))
    await old.volt.press(holding(old, "Reveal"), "Reveal")
    assert "1017" in text(old.public()[-1])
    long_roll = old.public()[0]
    assert "= 30" in text(await old.brick.press(long_roll, "Roll again", *[1] * 30))
    assert "role" in await old.brick.refused("campaign start")
    old.sit_in("paused")
    form = await old.gm.member.click(holding(old, "Mend it"), label="Mend it")
    assert "4 Batteries" in str(form.modal)
    old.sit_in("superdead")
    await old.gm.press(holding(old, "Allow anyway"), "Allow anyway")
    assert "13:21" in text(await old.volt.run("time show"))


@each_game
async def test_a_timers_old_button_still_fires_it(old, game):
    old.sit_in(game)
    cards = [each for each in old.gm.dms if "Timer: Patrol" in text(each)]
    await old.gm.press(cards[list(HEROES).index(game)], "Now")
    assert "Patrol" not in text(await old.gm.run("timer list"))


@each_game
async def test_a_campaigns_file_comes_in_and_goes_out_the_same(empty_table, release, game):
    data = (release / f"{game}.campaign.json").read_bytes()
    assert "Imported" in text(await empty_table.gm.run("campaign import", file=("old.json", data)))
    assert lost(json.loads(data), json.loads((await export(empty_table.gm))[1])) == []
    await empty_table.gm.run("session resume")
    await empty_table.wait(minutes=2)
    assert any("Fuse" in each.content for each in empty_table.public())


@each_game
@pytest.mark.parametrize("copy", ["public", "gm"])
async def test_a_characters_file_comes_in_and_goes_out_the_same(old, release, game, copy):
    old.sit_in(game)  # in another campaign, its times would move to that one's clock
    seat = old.gm if copy == "gm" else old.volt
    data = (release / f"{game}.{copy}.json").read_bytes()
    await seat.run("character import", file=("old.json", data), name="Twin")
    _, again = attached(old, await seat.run("character export", character="Twin"))
    assert lost(json.loads(data), json.loads(again)) == [("name",)]
