import json

import pytest

from rules.campaigns.characters import Introduced, SheetShown
from rules.campaigns.sessions import KickoffDrafted
from rules.games.undead.model.book import ABILITIES, USES
from rules.games.undead.model.reports import Narrated, SecretNote, Turned
from rules.games.undead.model.sheet import LEARNABLE
from rules.games.undead.rolls.teamwork import Gathered
from rules.games.undead.world.board import Board
from tests.support.games.undead import FIRST_DEFENSES, GRIST, board, on_board, report, throw
from tests.support.meaning import assert_only_in, event, events, line_with, mentions, showing
from tests.support.record import attached, export, kick_off, log
from tests.support.table import labels, options, text


@pytest.mark.parametrize(
    ("picks", "actions", "pack", "dots"),
    [
        (["Lurker", "Fungal", "Brood"], "skulk, trick, finesse, scan, smash", "Broodling", "skulk"),
        (["Hivemind", "Rotten", "Lich", "Rise!"], "scan, smash, trick", "First host", "scan"),
    ],
)
async def test_the_builder(table, picks, actions, pack, dots):
    card = await table.volt.run("character create")
    assert mentions(card, "Wicked Ones")
    for pick in picks[:-1]:
        card = await table.volt.pick(card, pick)
    form = await table.volt.choose(card, picks[-1])
    await table.volt.submit(form, "*Nib*", "moss", actions, "Claws, Tail", "detection")
    sheet = showing(table.public(), Introduced)[-1]
    assert mentions(sheet, "\\*Nib\\*", picks[-1])
    [made] = event(sheet, Introduced).character.sheet.packs
    assert (made.name, made.dots[dots]) == (pack, 2)
    assert line_with(sheet, pack.split()[0], dots.title(), 2)


async def test_the_tray_offers_what_fits_and_rolls_once(table):
    grist = table.brick
    tray = await grist.pick(await grist.run("undead roll"), "Smash 3d")
    assert ("Essence" in dict(options(tray)), "Meat Shield" in dict(options(tray))) == (True, False)
    for pick in ("Deadly position", "Essence"):
        tray = await grist.pick(tray, pick)
    await grist.press(tray, "Roll", 1, 1, 1, 4)
    result = report(table, "Grist", "Smash")
    assert throw(result).result == "mixed"
    assert labels(result) == [
        "Resist death…",
        "Defense…",
        "Take the blow",
        "Resist for Grist…",
        "Why?",
    ]
    assert "isn't yours" in text(await table.volt.press(result, "Take the blow"))
    tray = await grist.press(result, "Resist death…")
    assert ("Command 2d" in dict(options(tray)), "Smash 3d" in dict(options(tray))) == (True, False)
    tray = await grist.pick(await grist.pick(tray, "Command"), "Meat Shield")
    await grist.press(tray, "Roll", 6, 1, 1)
    assert (table.sheet("Grist")["stress"], table.sheet("Grist")["essence"]) == (0, 0)


async def test_destruction_and_a_brain_are_offered_only_while_they_are_at_hand(table):
    resisted = await table.brick.run("undead roll", 1, action="scan", position="deadly")
    await table.brick.run("undead resist", 6, action="trick", death=True)
    assert "has passed" in text(await table.brick.press(resisted, "Take the blow"))
    fatal = await table.brick.run("undead roll", 1, action="scan", position="deadly")
    assert mentions(event(await table.brick.press(fatal, "Take the blow"), Turned).title, "Grist")
    assert table.sheet("Grist")["fate"] == "destroyed"

    await table.gm.run("conquest raid", domain="horde", plan="overrun", zombies=True)
    await table.volt.run("undead zombie", 4)
    earlier = await table.volt.run("undead roll", 4, action="scan")
    await table.volt.run("undead roll", 1, action="scan")
    assert "yet to rise" in text(await table.volt.press(earlier, "Eat a brain"))


async def test_toggles_autocomplete_one_after_another(table):
    found = await table.volt.suggestions("undead cast", "using", "Essence, vess")
    assert list(found) == ["Essence, Vessel: no resisting", "Essence, Vessel: resurrection"]


async def test_every_ability_on_offer_can_be_used_from_the_board(table):
    vesper = table.volt
    for name, value in {"abilities": ", ".join(LEARNABLE), "shock": "guts"}.items():
        await vesper.run("character set", name=name, value=value)
    await table.gm.run("conquest raid", 4, 4, domain="horde", plan="strike")
    names = [label for label, _ in options(await vesper.press(board(table), "Use…"))]
    # These wait for their moment: a minion to suffer, and a death.
    waiting = {u.name for u in USES.values() if u.ability in LEARNABLE} - set(names)
    assert waiting == {"Foul Harvest", "Vengeful Demise"}
    table.dice.free = True
    for name in names:
        await vesper.run("character set", name="stress", value="0")
        before = table.journal_length()
        result = await vesper.choose(await vesper.press(board(table), "Use…"), name)
        if result.modal:
            await vesper.submit(result, "Something dreadful")
        elif asked := options(table.answer_to(result)):
            await vesper.pick(table.answer_to(result), asked[0][0])
        assert table.journal_length() == before + 1, name
    assert ABILITIES["Mimicry"].summary in event(report(table, "Mimicry"), Narrated).notes
    assert "Severed guts" in "".join(event(report(table, "Sever"), Narrated).notes)
    assert line_with(board(table), "Nemesis", "Something dreadful", "Vesper")


def gathered(table):
    """The newest shared card: whether it is a team's, its action, and each one's result."""
    group = event(showing(table.public(), Gathered)[-1], Gathered)
    return group.team, group.action, {name: each.result for name, each in group.throws.items()}


async def test_a_team_rolls_on_one_card(table):
    card = await table.volt.run("undead team", 4, action="scan")
    await table.brick.press(card, "Roll", 6)
    assert "rolled already" in text(await table.brick.press(card, "Roll"))
    assert "whoever began" in text(await table.brick.press(card, "That's everyone"))
    await table.volt.press(card, "That's everyone")
    assert gathered(table) == (True, "scan", {"Vesper": "mixed", "Grist": "success"})
    assert "success" in event(report(table, "Scan"), Narrated).title
    assert line_with(report(table, "Scan"), "Vesper", "+1")
    assert table.sheet("Vesper")["stress"] == 1
    await table.brick.run("undead team", 1, 1, action="command")
    await table.volt.run("undead team", 1, 1, 6, action="command", using="Essence", join=True)
    assert gathered(table) == (True, "command", {"Grist": "failure", "Vesper": "success"})
    await table.gm.run("gm ask", attribute="smash")
    await table.brick.press(showing(table.public(), Gathered)[-1], "Roll", 1, 2, 6)
    assert gathered(table) == (False, "smash", {"Grist": "success"})


async def test_stale_and_doubled_presses_do_nothing(table):
    gm = table.gm
    await gm.run("conquest raid", 4, 4, domain="horde", plan="strike")
    first, second = [await gm.press(board(table), "GM: Run the raid…") for _ in range(2)]
    await gm.press(first, "They lost")
    assert "moved on" in text(await gm.press(second, "They won"))
    assert "Only this campaign's GMs" in text(
        await table.volt.press(board(table), "GM: Aftermath 1d")
    )
    await gm.press(board(table), "GM: Aftermath 1d", 6)
    shown, before = board(table), len(showing(table.public(), Narrated))
    with table.rolling(6):
        async with table.all_at_once():
            for seat in (table.volt, table.brick):
                await seat.member.click(shown, label="Roll Horror")
    [rolled] = showing(table.public(), Narrated)[before:]
    assert (throw(rolled).sources, throw(rolled).result) == ({"Horror": 1}, "success")


async def test_undo_brings_back_the_board_and_the_rot(table):
    await table.gm.run("conquest raid", 4, 4, domain="horde", plan="strike")
    await table.gm.run("conquest end", won=False)
    await table.gm.run("conquest aftermath", 1, 1, 1, dice=1)
    late = await table.seat("late").run("character random", *GRIST, name="Late")
    assert line_with("\n".join(event(late, Turned).notes), "Late", 2)
    assert table.sheet("Late")["rot"] == 2
    for _ in range(2):
        await table.gm.undo()
    assert "GM: Aftermath 1d" in labels(board(table))
    assert table.sheet("Vesper")["rot"] == 1


@pytest.mark.parametrize(
    ("command", "given", "words"),
    [
        ("conquest move", {"move": "surge"}, "next raid is being planned"),
        ("conquest raid", {"domain": "horde", "plan": "strike"}, "Only this campaign's GMs"),
        ("undead roll", {"using": "Essence"}, "go with an action"),
        ("undead roll", {"action": "scan", "clock": "Gate"}, "no clock called"),
        ("undead roll", {"action": "scan", "character": "Grist"}, "isn't yours"),
        ("undead cast", {"using": "no resisting, resurrection"}, "in one way"),
        ("undead use", {"ability": "Mimicry"}, "no ability to use"),
        ("undead hive", {"do": "rampage"}, "is no Hivemind"),
        ("undead minions", {"name": "Rats"}, "picks from Summon"),
        ("character set", {"name": "gear", "value": "a, b, c, d, e"}, "room for 4"),
    ],
)
async def test_bad_input_is_refused(table, command, given, words):
    assert words in await table.volt.refused(command, **given)


@pytest.mark.parametrize("theme", ["Doom", "Madness", "Wrath"])
async def test_a_campaign_opens_on_a_theme(empty_table, theme):
    table = empty_table
    answer = await table.gm.run("campaign start", *FIRST_DEFENSES, game="undead", opening=theme)
    assert [front.secrets for front in on_board(table).fronts] == [1, 1, 1]
    secrets = "\n".join(events(answer, SecretNote)[0].notes)
    assert mentions(secrets, *(front.faction for front in on_board(table).fronts))
    assert line_with(
        await table.volt.run("table roll", 5, 1, name="Defenses"), "Corruption", "Salted"
    )
    kickoff = event(await table.gm.run("session start"), KickoffDrafted).kickoff
    assert mentions(kickoff.situation, "Candle", 0, 6)


async def test_a_campaign_moves_in_the_middle_of_a_raid(table):
    await kick_off(table.gm)
    await table.gm.run("conquest raid", 4, 4, domain="horde", plan="strike")
    await table.volt.run("undead clock", name="Long night", tier=2)
    await table.volt.run("undead team", 4, action="scan")
    await table.gm.run("undead adventurer", 1, name="Aldric")
    name, data = await export(table.gm)
    elsewhere = table.guild.create_text_channel("elsewhere")
    heir = table.seat("heir").at(elsewhere)

    broken = json.loads(data)
    broken["state"]["conquest"]["raid"] = None
    file = ("broken.json", json.dumps(broken).encode())
    assert "don't add up" in await heir.refused("campaign import", file=file)

    await heir.run("campaign import", file=(name, data))
    after = json.loads((await export(heir))[1])
    assert {**after, "record": []} == {**json.loads(data), "record": []}
    [moved] = showing(table.public(elsewhere), Board)
    assert text(moved) == text(board(table))
    assert "Mined causeways" in dict(options(await heir.press(moved, "GM: Run the raid…")))


async def test_undoing_the_set_up_takes_back_a_board_that_was_moved(table):
    await table.volt.run("conquest board")
    assert "GM: Horde raid…" in labels(board(table))
    await table.gm.undo()
    assert not [each for each in table.public() if "GM: Horde raid…" in labels(each)]
    await table.gm.run("conquest setup", *FIRST_DEFENSES, theme="Wrath")
    assert "Asset Protection" in text(board(table))


async def test_the_log_has_abilities_and_no_secret_or_board(table):
    await table.volt.run("undead use", ability="Defense")
    public = await log(table.volt)
    assert line_with(public, "Vesper", "Defense")
    assert_only_in(await log(table.gm, secrets=True), "Mined causeways", hidden_from=[public])
    assert_only_in(board(table), board(table).embeds[0].title, hidden_from=[public])


async def test_a_stand_in_is_left_by_a_button(table):
    risen = await table.volt.run("undead zombie", 6)
    assert "do:leave" in await table.volt.refused("undead cast")
    await table.volt.press(risen, "Leave the stand-in")
    assert throw(await table.volt.run("undead cast", 6, 1, 1)).result == "success"


async def test_with_no_candle_the_board_offers_the_end(table):
    await table.gm.run("campaign rules", name="candle", value="none")
    assert "GM: Final conquest" not in labels(board(table))
    assert "dark plan first" in await table.gm.refused("conquest final")
    await table.volt.fill(board(table), "Dark plan…", "Silence")
    await table.gm.press(board(table), "GM: Final conquest", 1, 1, 1, 1)
    await table.gm.run("conquest end", won=False)
    assert on_board(table).phase == "lost"


async def test_a_hivemind_is_played_by_command(table):
    seat = table.seat("hive")
    form = await seat.invoke("character create", paper=True)
    await seat.submit(form, "Mould", "Hivemind, fungal, Venom", "scan, smash, trick", "", "")
    await seat.run("undead hive", do="spawn", name="Baker", actions="finesse")
    await seat.run("undead hive", do="take", name="Guard", upgrade="oozing", replacing="First")
    await seat.run("undead hive", do="mastermind", name="Abbot", tier=2, features="gear, Menace")
    tray = await seat.press(await seat.press(await seat.run("undead roll"), "As Guard"), "As Baker")
    await seat.press(await seat.pick(tray, "Finesse 2d"), "Roll", 6, 1)
    assert throw(report(table, "Baker", "Finesse")).result == "success"
    await seat.run("undead resist", 1, 1, action="smash", pack="Abbot", death=True)
    assert event(await seat.run("character show"), SheetShown).character.sheet.form == "sinister"
    assert mentions(await seat.run("undead hive", do="rampage"), "3d")


async def test_a_character_travels_as_a_file(table):
    file = attached(table, await table.volt.run("character export"))
    await table.volt.run("character import", file=file, name="Twin")
    assert table.sheet("Twin") == table.sheet("Vesper")


async def test_a_blank_open_defense_leaves_the_secret_one_secret(table):
    gm = table.gm.at(table.guild.create_text_channel("other"))
    await gm.run("campaign start", game="undead")
    table.dice.free = True
    form = await gm.invoke("conquest setup")
    answer = await gm.submit(form, "A comet", "Army\n\nCannon", "Church", "Druids", "horde")
    shown = "".join(map(text, table.public(gm.channel)))
    assert mentions(shown, "Army")
    assert_only_in(answer, "Cannon", hidden_from=[shown])


async def test_the_limits_on_resisting_hold_by_every_road(table):
    grist = table.brick
    plain = text(await grist.press(await grist.run("character show"), "Resist…"))
    fatal = await grist.run("undead roll", 1, 1, 1, action="smash", position="deadly")
    assert "Smash caused this" in await grist.refused("undead resist", action="smash", death=True)
    assert "death:True" in await grist.refused("undead resist", action="trick")
    tray = await grist.press(await grist.run("character show"), "Resist death…")
    assert text(tray) == text(await grist.press(fatal, "Resist death…")) != plain
    assert ("Command 2d" in dict(options(tray)), "Smash 3d" in dict(options(tray))) == (True, False)
    offer = await table.gm.run("undead resist", action="trick", character="Grist")
    await table.gm.press(offer, "Allow anyway", 6)
    resisted = report(table, "Grist")
    assert (throw(resisted).sources, throw(resisted).result) == ({"Trick": 1}, "success")
    assert event(resisted, Narrated).offers == []


async def test_whoever_joins_a_raid_of_zombies_late_is_one_and_can_awaken(table):
    await table.brick.run("character away")
    await table.gm.run("conquest raid", domain="horde", plan="overrun", zombies=True)
    late = table.seat("late")
    await late.run("character random", *GRIST, name="Nib")
    await table.brick.run("character away", back=True)
    assert on_board(table).unrisen == ["Grist", "Nib", "Vesper"]
    for seat, name in [(late, "Nib"), (table.brick, "Grist")]:
        await seat.pick(await seat.press(board(table), "Roll…"), "Smash", 6)
        acted = await seat.run("undead roll", 6, 1, action="smash")
        assert mentions(event(await seat.press(acted, "Eat a brain"), Turned).title, name)
        assert table.sheet(name)["zombie"] is None


async def test_an_unknown_clock_says_how_to_start_one(table):
    assert "give a size or a tier" in await table.volt.refused("undead clock", name="The gate")


async def test_a_newcomer_to_any_other_raid_is_awake(table):
    await table.gm.run("conquest raid", 4, domain="horror", plan="strike")
    await table.seat("late").run("character random", *GRIST, name="Nib")
    assert table.sheet("Nib")["zombie"] is None
