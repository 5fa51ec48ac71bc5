import json
import re
from copy import deepcopy
from random import Random

import pytest

from bot.ui.cards import Tone
from cogs.campaigns import importing
from rules.campaigns import discord_ids
from rules.campaigns.sessions import KickoffDrafted
from rules.core.campaign import Settings
from rules.games.superdead.combat.battlefield.arrivals import Arrived
from rules.games.superdead.rolls.saves import Saved
from rules.transfer import volumes
from rules.transfer.campaign_files import FiledSettings, Unpacked
from tests.support.meaning import assert_only_in, event, events, line_with, mentions, showing
from tests.support.record import attached, export, kick_off, log
from tests.support.table import text


@pytest.fixture
async def busy(table):
    """A campaign with some of everything under way, and a stranger in an empty channel."""
    gm = table.gm
    await kick_off(gm, 1, stakes=True, character="Volt")
    await gm.run("gm scene", name="Library")
    await gm.run("gm npc", name="Boss", like="criminal")
    await table.volt.run("zombie bite", 6, 4)
    await gm.run("campaign rules", name="auto_noise", value="manual")
    await gm.run("zombie noise", 2, 3, 3, 4, 5, level="gunfire", night=True)
    await gm.run("gm ask", attribute="courage")
    await table.brick.run("damage", amount=15)
    await gm.run("combat start", foes="scientist", hidden="Boss")
    await gm.run("combat next")
    await table.volt.press(table.board, "Attack")
    await gm.press(table.board, "GM: Resolve", 1, 1, 1)
    table.heir = table.seat("heir").at(table.guild.create_text_channel("elsewhere"))
    return table


def changed(document, path, value):
    document = holder = deepcopy(document)
    for key in path[:-1]:
        holder = holder[next(iter(holder)) if key == "*" else key]
    holder[path[-1]] = value
    return "changed.json", json.dumps(document).encode()


async def test_a_round_trip_is_equal_and_the_file_names_nobody(busy):
    name, data = await export(busy.gm)
    assert name == "SPOILER_fellsmore.json"
    assert not re.search(rb"[0-9]{16}", data)
    await busy.heir.run("campaign import", file=(name, data))
    before, after = (json.loads(each) for each in [data, (await export(busy.heir))[1]])
    reposted = after["record"][len(before["record"]) :]
    assert [each["kind"] for each in reposted] == ["Struck", "Asked"]
    assert {**after, "record": after["record"][: -len(reposted)]} == before
    assert (await log(busy.heir)).startswith(await log(busy.gm))
    assert event(await busy.heir.run("session start"), KickoffDrafted).kickoff.number == 2


async def test_an_import_is_paused_gives_nobody_rights_and_plays_on(busy):
    heir, there = busy.heir, busy.heir.channel
    await heir.run("campaign import", file=await export(busy.gm))
    await busy.gm.run("session pause")
    busy.channel, volt = there, busy.volt.at(there)
    assert "Only this campaign's GMs" in await busy.gm.at(there).refused("gm screen")
    assert "isn't yours" in await volt.refused("save", attribute="courage", character="Volt")
    assert "nothing to undo" in await heir.refused("gm undo")
    await busy.wait(minutes=120)
    assert not showing(busy.public(), Arrived)
    assert {who for each in busy.public() for who in busy.pinged(each)} <= {heir.id}
    await heir.run("character lend", character="Volt", to=volt.member, for_good=True)
    assert event(await volt.run("save", 1, attribute="courage"), Saved).name == "Volt"
    assert line_with(await heir.run("zombie infections"), "Volt", 7, 59)
    assert "Scientist" in text(busy.board)
    await heir.run("session resume")
    await busy.wait(minutes=7)
    assert busy.pinged(showing(busy.public(), Arrived)[0]) == {heir.id, volt.id}


async def test_every_threads_fight_horde_and_hideout_comes_along(empty_table):
    table, gm = empty_table, empty_table.gm
    table.dice.free = True
    await gm.run("campaign start", game="armies")
    seats = [gm, gm.at(await table.thread("Roof")), gm.at(await table.thread(private=True))]
    for name, seat in zip(["Ada", "Bo", "Cy"], seats, strict=True):
        await gm.run("character random", name=name)
        await seat.run("gm scene", who=name)
        await seat.run("armies hideout", rating=2)
        await seat.run("armies horde", rating=1)
        await seat.run("armies fight", foe="Shambler")
    moved = gm.at(table.guild.create_text_channel("elsewhere"))
    file = await export(gm)
    assert event(await moved.run("campaign import", file=file), Unpacked).scenes == 2
    state = json.loads((await export(moved))[1])["state"]
    assert state == json.loads(file[1])["state"]
    assert [len(state[part]) for part in ("hideouts", "hordes", "fights")] == [3, 3, 3]


async def test_an_older_file_from_before_the_conquest_imports(empty_table):
    gm = empty_table.gm
    await gm.run("campaign start", game="undead")
    document = json.loads((await export(gm))[1])
    file = changed(document, ["state", "conquest", "channel_id"], None)
    moved = gm.at(empty_table.guild.create_text_channel("elsewhere"))
    assert events(await moved.run("campaign import", file=file), Unpacked)


async def test_a_damaged_file_changes_nothing_and_says_why(busy):
    name, data = await export(busy.gm)
    document = json.loads(data)
    timer, hero = (next(iter(document[key].values())) for key in ["timers", "characters"])
    zombies = next(key for key, each in document["timers"].items() if each["kind"] == "zombies")
    fight = ["state", "fights", "*"]
    faults = [
        (["format"], "superdead-bot character", "isn't a campaign"),
        (["version"], 99, "newer release"),
        (["layout"], 2, "newer release"),
        (["game"], "chess", "plays chess"),
        (["gms"], [busy.volt.id], "gms"),
        (["settings", "ping"], "here", "settings.ping"),
        (["settings", "name"], "\ud800", "half of a character"),
        (["characters"], {}, "no hero"),
        (["characters", "twin"], hero, "another character has that name"),
        (["characters", "a:b"], hero, "pattern"),
        (["characters", "ab\n"], hero, "pattern"),
        (["characters", "*", "portrait"], "file:///x", "portrait"),
        (["characters", "*", "sheet", "wounds"], 9, "sheet.wounds"),
        (["timers"], {f"t{n}": timer for n in range(26)}, "at most 25"),
        (["timers", "*", "left"], 10**8, "left"),
        (["timers", "*", "kind"], "bomb", "the kinds are"),
        (["timers", zombies, "cue"], {}, "cue.noise"),
        (["timers", zombies, "cue", "waves"], [], "waves"),
        (["state", "time"], 10**17, "too big"),
        (["state", "heard"], {str(busy.channel.id): []}, "Discord id"),
        (["state", "hits", "*", "hero_id"], "gone", "no hero “gone”"),
        ([*fight, "heroes", "gone"], {"id": "gone"}, "no hero “gone”"),
        ([*fight, "foes", "*", "npc"], None, "needs an npc"),
        ([*fight, "heroes", "*", "under_fire"], 3, "no step"),
        ([*fight, "report"], [{"kind": "Nonsense"}], "doesn't hold together"),
        (["record", 0, "at"], "0001-01-01T00:00:00+05:00", "record.0.at"),
    ]
    files = [(changed(document, path, value), cause) for path, value, cause in faults]
    files += [((name, data[:-40]), "isn't valid JSON")]
    files += [((name, data + b" " * volumes.MAX_BYTES), "I take up to")]
    for file, cause in files:
        assert cause in await busy.heir.refused("campaign import", file=file)
    assert "this channel has one" in await busy.gm.refused("campaign import", file=(name, data))
    assert busy.sql("SELECT count(*) FROM campaign") == [(1,)]


async def test_a_file_with_any_one_value_changed_is_refused_or_plays(busy):
    document, rng = json.loads((await export(busy.gm))[1]), Random(1)
    document["record"] = document["record"][:1]
    paths = [path for path, _ in discord_ids.walk(document) if path and "sheet" not in path]
    outcomes = set()
    for number, path in enumerate(rng.sample(paths, 25)):
        heir = busy.heir.at(busy.guild.create_text_channel(f"try{number}"))
        file = changed(document, path, rng.choice([None, -1, 0, 10**9, "x", "", [], {}, True]))
        taken = bool(events(await heir.run("campaign import", file=file), Unpacked))
        outcomes.add(taken)
        for command in ["gm screen", "campaign log", "combat end"] if taken else []:
            await heir.run(command)
    assert outcomes == {True, False}


async def test_a_large_export_is_zipped_and_imports_whole(busy, monkeypatch):
    whole = await log(busy.gm, secrets=True)
    monkeypatch.setattr(volumes, "MAX_BYTES", len((await export(busy.gm))[1]) - 1)
    name, data = await export(busy.gm)
    assert (name, len(data) < volumes.MAX_BYTES) == ("SPOILER_fellsmore.zip", True)
    assert "damaged" in await busy.heir.refused("campaign import", file=(name, data[:-30]))
    with monkeypatch.context() as smaller:
        smaller.setattr(volumes, "MAX_UNPACKED", 1000)
        assert "unpacks to over" in await busy.heir.refused("campaign import", file=(name, data))
    await busy.heir.run("campaign import", file=(name, data))
    assert (await log(busy.heir, secrets=True)).startswith(whole)


async def test_a_longer_one_is_split_and_its_parts_go_in_once_and_in_order(busy, monkeypatch):
    heir, whole = busy.heir, await log(busy.gm, secrets=True)
    with monkeypatch.context() as smaller:
        smaller.setattr(volumes, "MAX_PASSAGES", 8)
        result = await busy.gm.invoke("campaign export")
        await busy.volt.run("roll", 1, dice="d6")
        stranger = attached(busy, (await busy.gm.invoke("campaign export")).followups[0])
    monkeypatch.setattr(importing, "_SLICE", 2)
    first, second, *rest = (attached(busy, each) for each in [result.response, *result.followups])
    assert (first[0], len(rest)) == ("SPOILER_fellsmore-1-of-4.json", 2)
    assert "first file first" in await heir.refused("campaign import", file=second)
    progress = (await heir.invoke("campaign import", file=first)).followups[-1]
    held = len(json.loads(first[1])["record"])
    to_come = sum(len(json.loads(data)["record"]) for _, data in [second, *rest])
    assert mentions(progress, held, to_come)
    assert mentions(await heir.run("campaign log"), to_come, "/campaign import")
    assert "comes before" in await heir.refused("campaign import", file=rest[0])
    assert "another export" in await heir.refused("campaign import", file=stranger)
    assert "has one" in await busy.volt.at(heir.channel).refused("campaign import", file=second)
    for file in [second, first, second, *rest]:
        answer = await heir.run("campaign import", file=file)
    assert (mentions(answer, held + to_come), answer.embeds[0].colour.value) == (True, Tone.GOOD)
    assert (await log(heir, secrets=True)).startswith(whole)


async def test_a_files_record_holds_no_links_or_mentions(table):
    document = json.loads((await export(table.gm))[1])
    typed = f"<@{table.volt.id}> [a](b) <i> @here"
    document["record"][1]["facts"] = [{"part": "news", "text": "[c](d) <u> @everyone"}]
    file = changed(document, ["record", 1, "title"], typed)
    moved = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await moved.run("campaign import", file=file)
    assert "Someone [a\\](b) \\<i> @here" in await log(moved)
    assert "\\[c\\](d) \\<u\\> @\u200beveryone" in text(await moved.run("session recap"))


async def test_an_import_shows_nothing_of_a_private_thread(table):
    aside = table.gm.at(await table.thread(private=True))
    await aside.run("gm scene", name="The traitor", who="Volt")
    await aside.run("timer start", label="The traitor strikes", time="1m", secret=False)
    await aside.run("combat start", foes="criminal")
    moved = table.gm.at(table.guild.create_text_channel("elsewhere"))
    answer = await moved.run("campaign import", file=await export(table.gm))
    assert event(answer, Unpacked).scenes == 1
    await moved.press(await moved.run("session start"), "Post")
    await table.wait(minutes=2)
    there = "\n".join(map(text, table.public(aside.channel)))
    for secret in ["traitor", "Criminal"]:
        assert_only_in(there, secret, hidden_from=table.public(moved.channel))


def test_every_setting_travels_but_those_that_name_someone():
    left_behind = Settings.model_fields.keys() - FiledSettings.model_fields.keys()
    assert left_behind == {"ping_role_id", "organiser_id"}
