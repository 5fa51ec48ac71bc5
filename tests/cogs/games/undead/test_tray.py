"""Whatever a command can add to a roll, the tray can too."""

import inspect
from dataclasses import fields

import pytest

from bot.ui.cards import new_prompt
from bot.ui.controls import Press
from cogs.games.undead.cards import actions
from cogs.games.undead.cards.tray_picks import Tray, tag
from cogs.games.undead.rolls import Rolls
from rules.games.undead.model.book import TWISTS
from rules.games.undead.model.reports import Narrated
from rules.games.undead.rolls.assists import HelpAsked, HelpLapsed
from rules.games.undead.rolls.teamwork import Gathered
from tests.support.games.undead import board, report, throw
from tests.support.meaning import card_of, event, events, line_with, mentions, showing, shown
from tests.support.record import export
from tests.support.table import labels, options, text


async def set_up(seat, tray, *steps):
    """Each step is a button's label, or else part of a menu's option."""
    for step in steps:
        tray = await (seat.press if step in labels(tray) else seat.pick)(tray, step)
    return tray


@pytest.fixture
async def raid(table):
    await table.gm.run("conquest raid", 4, domain="horror", plan="strike")
    await table.gm.run("undead clock", name="Gate", size=12)
    return table


def test_the_tray_has_a_pick_for_each_option_of_each_roll():
    commands = [Rolls.roll, Rolls.resist, Rolls.cast, Rolls.brew, Rolls.knell, Rolls.team]
    named = {name for each in commands for name in inspect.signature(each.callback).parameters}
    picks = {"using": "toggles", "pack": "body", "clock": "task", "character": "character_id"}
    picks |= {"assist": "other", "ally": "other", "death": "kind", "join": "kind"}
    no_part_of_it = {"self", "play", "interaction", "rolled", "doing"}
    wanted = {picks.get(name, name) for name in named - no_part_of_it}
    assert wanted == {each.name for each in fields(Tray)}


def test_the_fullest_tray_fits_in_a_buttons_id():
    toggles = 2 ** len(TWISTS) - 1
    tray = Tray("a" * 16, "spell", "invoke", "dire", "weak", 3, 6, toggles, -5, tag("a"), tag("b"))
    assert Tray.read(tray.packed()) == tray
    assert len(Press(actions.THROW, 10**8, new_prompt(), args=tray.packed()).custom_id("b")) <= 100


@pytest.mark.parametrize(
    ("command", "given", "opens", "steps", "dice"),
    [
        (
            "roll",
            {"action": "trick", "position": "dire", "effect": "weak", "using": "Essence"},
            "Roll…",
            ["Trick", "Dire", "Weak", "Essence"],
            3,
        ),
        (
            "roll",
            {"action": "scan", "assist": "Grist", "clock": "Gate", "bonus": 2},
            "Roll…",
            ["Scan", "More…", "Grist", "Gate", "+2d"],
            3,
        ),
        (
            "roll",
            {"action": "smash", "pack": "Rats", "using": "Morale"},
            "Roll…",
            ["As Rats", "Smash", "Morale"],
            3,
        ),
        (
            "cast",
            {"tier": 2, "using": "no resisting", "assist": "Grist", "clock": "Gate"},
            "Roll…",
            ["tier 2 spell", "no resisting", "More…", "Grist", "Gate", "Back"],
            3,
        ),
        (
            "brew",
            {"tier": 3, "position": "dire", "bonus": 4},
            "Roll…",
            ["tier 3 concoction", "Dire", "More…", "+4d"],
            2,
        ),
        (
            "resist",
            {"action": "invoke", "ally": "Grist", "death": True, "bonus": -1},
            "Resist…",
            ["For Grist", "It is deadly", "Invoke", "More…", "-1d"],
            2,
        ),
        (
            "resist",
            {"action": "scan", "ally": "everyone", "using": "Essence"},
            "Resist…",
            ["For everyone", "Scan", "Essence"],
            2,
        ),
    ],
)
async def test_the_tray_does_what_the_command_does(raid, command, given, opens, steps, dice):
    gm, faces = raid.gm, [4] * dice
    await gm.run("character switch", character="Vesper")
    await gm.run("character set", name="picks", value="2")
    await gm.run("undead minions", name="Rats", morale=True)

    def outcome():
        return text(raid.public()[-1]), raid.sheet("Vesper"), raid.sheet("Grist"), text(board(raid))

    await gm.run(f"undead {command}", *faces, **given)
    by_command = outcome()
    await gm.undo()
    assert outcome() != by_command
    await gm.press(await set_up(gm, await gm.press(board(raid), opens), *steps), "Roll", *faces)
    assert outcome() == by_command


async def test_a_roll_that_would_be_refused_says_why_and_has_no_button(raid):
    tray = await set_up(
        raid.brick, await raid.brick.run("undead roll"), "Smash", "Deadly", "Go hard"
    )
    assert not {"Roll", "Lead a team"} & {*labels(tray)}
    assert "nothing worse" in text(tray)
    assert not any("tier 2 spell" in label for label, _ in options(tray))


async def test_a_team_is_led_and_joined_from_the_tray(raid):
    vesper, grist = raid.volt, raid.brick
    tray = await set_up(vesper, await vesper.run("undead roll"), "Scan", "Dire", "Strong")
    await vesper.press(await set_up(vesper, tray, "More…", "Gate"), "Lead a team", 1)
    card, team = card_of(raid, Gathered), shown(raid, Gathered)
    assert (team.position, team.effect, team.clock) == ("dire", "strong", "Gate")
    assert "Roll" not in labels(await vesper.press(card, "Roll with…"))
    tray = await set_up(grist, await grist.press(card, "Roll with…"), "Essence", "More…", "+1d")
    await grist.press(tray, "Roll", 1, 1, 4)
    await vesper.press(card, "That's everyone")
    result = report(raid, "team's", "Scan")
    assert line_with(result, "Gate", 2, 12)
    assert {"Grist: Resist…", "Vesper: Resist…"} <= {*labels(result)}


async def test_an_assist_waits_for_the_helper_who_shares_the_consequence(raid):
    vesper, grist = raid.volt, raid.brick
    asked = await vesper.run("undead roll", action="scan", position="deadly", assist="Grist")
    assert raid.pinged(asked) == {grist.id}
    await raid.restart()
    assert "isn't yours" in text(await vesper.press(asked, "Assist"))
    await grist.press(asked, "Assist", 4)
    assert (labels(asked), mentions(event(asked, HelpAsked).outcome, "Grist")) == ([], True)
    assert [raid.sheet(name)["in_peril"] for name in ("Vesper", "Grist")] == [True, True]
    await grist.press(report(raid, "Vesper", "Scan"), "Grist: Take the blow")
    assert [raid.sheet(name)["fate"] for name in ("Vesper", "Grist")] == ["awake", "destroyed"]


async def test_a_helper_can_say_no_and_the_roll_goes_on_alone(raid):
    vesper, grist = raid.volt, raid.brick
    tray = await set_up(vesper, await vesper.run("undead roll"), "tier 1 spell", "More…", "Grist")
    await vesper.press(tray, "Roll")
    asked = card_of(raid, HelpAsked)
    await grist.press(asked, "Stay out of it")
    assert labels(asked) == ["Roll alone", "Why?"]
    await vesper.press(asked, "Roll alone", 1, 1, 1)
    assert (throw(report(raid, "spell")).result, raid.sheet("Grist")["stumble"]) == (
        "failure",
        None,
    )


async def test_a_request_for_help_lapses_when_play_moves_on_and_undo_brings_it_back(raid):
    asked = await raid.volt.run("undead roll", action="scan", assist="Grist")
    await raid.volt.run("undead roll", 6, action="skulk")
    assert (labels(asked), bool(events(asked, HelpLapsed))) == ([], True)
    await raid.gm.undo()
    await raid.brick.press(asked, "Assist", 6)
    assert throw(report(raid, "Scan")).succeeded


async def test_an_ally_resists_from_the_card_of_a_deadly_roll(raid):
    fatal = await raid.brick.run("undead roll", 1, action="scan", position="deadly")
    tray = await set_up(raid.volt, await raid.volt.press(fatal, "Resist for Grist…"), "Invoke")
    assert mentions(tray, "Vesper", "death", "Grist")
    await raid.volt.press(tray, "Roll", 1, 1, 1)
    vesper, grist = raid.sheet("Vesper"), raid.sheet("Grist")
    assert (vesper["stress"], vesper["fate"], grist["fate"]) == (3, "awake", "destroyed")
    assert "Grist: Death knell…" in labels(showing(raid.public(), Narrated)[-1])


async def test_a_spell_is_described_and_stays_on_the_board_until_the_raid_ends(raid):
    cast = await raid.volt.run("undead cast", 6, 1, 1)
    await raid.volt.fill(cast, "Fill in the mark…", "A wall of bones")
    assert line_with(board(raid), "A wall of bones", "Vesper")
    assert mentions(await raid.volt.run("character show"), "A wall of bones")
    await raid.gm.run("conquest end", won=False)
    assert not mentions(board(raid), "A wall of bones")


async def test_a_request_for_help_travels_in_a_file_and_goes_with_an_erased_helper(raid):
    asked = await raid.volt.run("undead roll", action="scan", assist="Grist")
    heir = raid.seat("heir").at(raid.guild.create_text_channel("elsewhere"))
    await heir.run("campaign import", file=await export(raid.gm))
    assert len(showing(raid.public(heir.channel), HelpAsked)) == 1
    await raid.brick.run("character retire", character="Grist")
    assert labels(asked) == ["Roll alone", "Why?"]
    await raid.gm.run("character retire", character="Grist", erase=True)
    assert throw(await raid.volt.run("undead roll", 6, action="scan")).succeeded


async def test_nobody_pays_to_resist_a_danger_that_has_passed(raid):
    fatal = await raid.brick.run("undead roll", 1, action="scan", position="deadly")
    await raid.brick.run("undead resist", 6, 6, 6, action="smash", death=True)
    answer = await raid.volt.press(fatal, "Resist for Grist…")
    assert mentions(answer, "Grist", "already")


async def test_a_team_resists_only_once_its_roll_is_settled(raid):
    await raid.brick.run("undead team", 1, action="scan")
    card = await raid.brick.run("play")
    assert not [each for each in [*labels(card), *dict(options(card))] if "Resist with" in each]
    assert "settled" in await raid.brick.refused("undead resist", action="smash")
    await raid.brick.press(raid.latest("Together"), "That's everyone")
    assert [each for each in dict(options(await raid.brick.run("play"))) if "Resist with" in each]
