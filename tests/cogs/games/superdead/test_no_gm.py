"""A game with no GM, through the real bot."""

import json
from random import Random

import pytest

from rules.campaigns.members import GmsChanged, Removed, SpoilersTaken
from rules.campaigns.reminders import Reminded
from rules.dice.oracle import Foretold
from rules.games.superdead.combat.battlefield.board import Board, Report
from rules.games.superdead.director import joining, pacing, prepared, view
from rules.games.superdead.director.acts.attempts import Attempted
from rules.games.superdead.director.acts.telling import Narrated
from rules.games.superdead.director.scenes.endings import TheEnd, Unveiled
from rules.games.superdead.harm.death import Ended
from rules.games.superdead.harm.turning import SymptomFelt
from tests.support.games.no_gm import give_power
from tests.support.meaning import card_of, event, events, mentions, showing, shown
from tests.support.table import controls, labels, options, text
from tests.support.twins import play_twins


@pytest.fixture
def table(empty_table):
    return empty_table


async def begin(table):
    """Volt's player is the organiser, and Brick's has joined."""
    table.dice.free = True
    await table.volt.press(await table.volt.run("play"), "Play now")
    await table.brick.press(scene(table), "Join")


def scene(table):
    return card_of(table, view.SceneShown)


def state(table):
    return json.loads(table.sql("SELECT state FROM campaign")[0][0])


async def turn_to(table, page):
    table.sql("UPDATE campaign SET state = json_set(state, '$.story.pages[0]', ?)", page)
    await table.volt.run("session pause")
    await table.volt.run("session resume")


async def both(table, label):
    card = scene(table)
    await table.volt.press(card, label)
    await table.brick.press(card, label)


async def test_the_first_roll_is_two_presses_from_play_and_survives_a_restart(table):
    table.dice.free = True
    await table.volt.press(await table.volt.run("play"), "Play now")
    hero, opening = card_of(table, joining.Joined), scene(table)
    assert labels(hero) == ["Reroll", "Rename"]
    assert {"Join", "Pick the lock", "Something else…"} <= set(labels(opening))
    await table.restart()
    await table.volt.press(opening, "Pick the lock", 1)
    assert shown(table, Attempted).passed
    assert not labels(hero)
    assert not labels(opening)
    assert "Go to the counter" in labels(scene(table))


async def test_a_hero_is_rerolled_and_renamed_in_place(table):
    await begin(table)
    card = card_of(table, joining.Joined)
    before = text(card)
    await table.brick.press(card, "Reroll")
    assert text(card) != before
    await table.brick.fill(card, "Rename", "*Brick*")
    assert event(card, joining.Joined).hero.name == "*Brick*"
    assert "isn't yours" in text(await table.volt.press(card, "Reroll"))


async def test_something_else_takes_the_players_own_line(table):
    await begin(table)
    card = await table.brick.press(scene(table), "Something else…")
    await table.brick.submit(await table.brick.choose(card, "Courage"), "I knock @everyone")
    assert shown(table, Attempted).label == "I knock @everyone"
    assert not table.pinged(card_of(table, Attempted))


async def test_a_vote_shows_on_the_card_and_goes_on_without_the_silent(table):
    await begin(table)
    await table.volt.press(scene(table), "Pick the lock", 1)
    await table.volt.press(scene(table), "Go to the counter")
    assert len(shown(table, view.SceneShown).waiting_for) == 1
    await table.wait(minutes=2)
    nudge = card_of(table, pacing.Nudged)
    assert table.pinged(nudge) == {table.brick.id}
    await table.volt.press(nudge, "Go on without them")
    assert "Put her down" in labels(scene(table))


async def test_a_fight_needs_no_gm_and_offers_none_of_their_buttons(table):
    await begin(table)
    await table.volt.press(scene(table), "Pick the lock", 1)
    await both(table, "Go to the counter")
    await both(table, "Put her down")
    assert not [label for label in labels(table.board) if "GM" in label]
    await table.volt.press(table.board, "Run for it")
    await table.brick.press(table.board, "Run for it")
    assert not state(table)["fights"]
    assert "Work out the keypad" in labels(scene(table))


async def test_it_ends_with_the_end_and_then_every_secret_die(table):
    await begin(table)
    await table.volt.run("zombie bite", 8, 5)
    await both(table, "Walk away…")
    await both(table, "Switch her off")
    assert card_of(table, TheEnd).embeds[0].title == "The end"
    unveiled = card_of(table, Unveiled)
    assert mentions(unveiled, "fatal")
    assert card_of(table, Ended).embeds[0].title.endswith("turns")
    assert (await table.brick.press(unveiled, "Every secret die")).attachments
    await table.brick.press(scene(table), "Fellsmore")
    await table.brick.run("zombie bite", 7, 5)
    [record] = (await table.brick.press(unveiled, "Every secret die")).attachments
    assert b"8 (d10), 5 (d10)" in await record.read()
    assert b"7 (d10), 5 (d10)" not in await record.read()
    assert "has turned" in text(await table.volt.run("play"))
    await table.volt.fill(card_of(table, joining.Fallen), "Last words…", "Lock the door")
    assert shown(table, joining.LastWords).words == "Lock the door"


async def test_a_symptom_comes_by_dm_and_waits_on_play_if_that_fails(table):
    await begin(table)
    table.close_dms(table.volt)
    for seat in (table.volt, table.brick):
        await seat.run("zombie bite", 2, 2)  # ten minutes
    await table.volt.press(scene(table), "Pick the lock", 1)
    [felt] = showing(table.brick.dms, SymptomFelt)
    assert not table.volt.dms
    assert felt.embeds[0].description.splitlines()[0] in text(await table.volt.run("play"))
    assert not showing(table.public(), SymptomFelt)


@pytest.mark.parametrize(
    ("command", "given"),
    [
        ("gm screen", {}),
        ("zombie infections", {}),
        ("timer list", {}),
        ("gm npc", {}),
        ("campaign log", {"secrets": True}),
        ("session recap", {"secrets": True}),
        ("campaign rules", {"name": "bite_seen_by", "value": "everyone"}),
        ("time advance", {"by": "1h"}),
    ],
)
async def test_the_organiser_is_no_gm(table, command, given):
    await begin(table)
    assert "has none" in await table.volt.refused(command, **given)


async def look_everywhere(table):
    for seat in (table.volt, table.brick):
        for command in [
            "play",
            "gm undo",
            "campaign log",
            "session recap",
            "character export",
            "plot show",
            "time show",
        ]:
            await seat.run(command)
        for command, option in [("timer cancel", "timer"), ("zombie reveal", "target")]:
            assert not await seat.suggestions(command, option)


async def test_twin_bites_look_the_same_to_everyone(tmp_path):
    async def game(table, secret):
        table.close_dms(table.brick)
        for seat in (table.volt, table.brick):
            await seat.run("zombie bite", *secret)
        await look_everywhere(table)
        await table.volt.press(scene(table), "Pick the lock", 10)
        assert showing(table.volt.dms, SymptomFelt)
        await look_everywhere(table)

    await play_twins(tmp_path, game, [3, 4], [10, 3, 4], begin=begin, no_gm=True)


@pytest.mark.parametrize(
    ("night", "level", "secrets"),
    [(False, "shout", [[1, 5], [10, 5]]), (True, "window", [[1, 1, 1, 5], [10, 10, 10, 5]])],
)
async def test_twin_noises_look_the_same_to_everyone(tmp_path, night, level, secrets):
    async def game(table, secret):
        await table.volt.run("zombie noise", *secret, level=level, night=night)
        await look_everywhere(table)
        await table.wait(minutes=6, seconds=50)
        assert "👂" in text(table.public()[-1])
        await look_everywhere(table)

    await play_twins(tmp_path, game, *secrets, begin=begin, no_gm=True)


async def test_undo_takes_back_only_your_own_press_that_showed_nothing(table):
    await begin(table)
    await table.volt.press(scene(table), "Pick the lock", 1)
    assert "threw a die" in await table.volt.refused("gm undo")
    await table.volt.press(scene(table), "Go to the counter")
    assert "someone else's" in await table.brick.refused("gm undo")
    await table.volt.undo()
    assert not state(table)["story"]["votes"]
    assert "🗳️" not in text(scene(table))
    await both(table, "Walk away…")
    assert "showed something new" in await table.brick.refused("gm undo")


async def test_the_organiser_changes_settings_and_an_export_is_announced(table):
    await begin(table)
    assert "organiser" in await table.brick.refused("campaign export")
    assert "organiser" in await table.brick.refused("campaign settings", pace="by post")
    assert "Organiser…" not in labels(await table.brick.run("play"))
    assert "by post" in text(await table.volt.run("campaign settings", pace="by post")).lower()
    tools = await table.volt.press(await table.volt.run("play"), "Organiser…")
    await table.volt.press(tools, "Export, with spoilers")
    assert shown(table, SpoilersTaken).member_id == table.volt.id
    [copy] = [each for each in table.messages() if each.attachments]
    assert copy.ephemeral
    assert copy.attachments[0].filename.startswith("SPOILER_")


async def test_the_organiser_deletes_it(table):
    await begin(table)
    await table.volt.press(await table.volt.run("campaign delete"), "Delete it")
    assert not table.sql("SELECT id FROM campaign")
    assert table.volt.dms[-1].attachments


async def test_becoming_the_gm_is_announced_and_for_good(table):
    await begin(table)
    await table.brick.run("zombie bite", 8, 5)
    opening = scene(table)
    tools = await table.volt.press(await table.volt.run("play"), "Organiser…")
    await table.volt.press(await table.volt.press(tools, "Become the GM…"), "Become the GM")
    assert shown(table, GmsChanged).gms == [table.volt.id]
    assert not labels(opening)
    assert "turns in" in text(await table.volt.run("zombie infections"))
    assert "change of GM" in await table.volt.refused("gm undo")


async def test_any_player_ends_a_break_and_a_stranger_cannot(table):
    await begin(table)
    await table.volt.run("session pause")
    assert "players" in await table.gm.refused("session resume")
    await table.brick.press(await table.brick.run("play"), "Resume")
    await table.brick.press(await table.brick.run("play"), "Pick the lock", 1)
    assert shown(table, Attempted).passed


async def test_an_organiser_is_erased_in_mid_vote_and_the_rest_play_on(table):
    await begin(table)
    await table.volt.press(scene(table), "Pick the lock", 1)
    await table.volt.press(scene(table), "Go to the counter")
    asked = await table.volt.press(await table.volt.run("privacy"), "Erase me…")
    await table.volt.press(asked, "Erase me")
    assert "Organiser…" in labels(await table.brick.run("play"))
    await table.brick.press(await table.brick.run("play"), "Go to the counter")
    assert "Put her down" in labels(scene(table))


async def test_six_players_fit_the_cards_and_a_written_in_power_picks_its_uses(table):
    await begin(table)
    for number in range(4):
        await table.seat(f"friend{number}").press(scene(table), "Join")
    assert "seats 6" in text(await table.gm.press(scene(table), "Join"))
    assert len(shown(table, view.SceneShown).offers[0].chances) == 6
    give_power(table, table.brick, "Lightning", 3)
    await table.brick.pick(await table.brick.run("play"), "Force")
    assert mentions(scene(table), "Lightning")


async def test_a_moved_game_posts_its_choice_again(table):
    await begin(table)
    elsewhere = table.guild.create_text_channel("elsewhere")
    await table.env.settle()
    await table.volt.at(elsewhere).run("campaign move")
    assert showing(table.public(elsewhere), view.SceneShown)


@pytest.mark.parametrize("pace", ["live", "by post"])
async def test_random_presses_on_the_newest_cards_reach_the_end(table, pace):
    await begin(table)
    await table.volt.run("campaign settings", pace=pace)
    rng, skipped = Random(1), {"Why?", "Join", "Flee", "Switch her off", "Reroll", "Rename"}
    skipped |= {"Dice", "Withdraw", "Pass", "Don't attack"}  # which could go on for ever
    for _ in range(800):
        if showing(table.public()[-5:], TheEnd):
            break
        cards = [each for each in table.public()[-4:] if controls(each)]
        card, seat = rng.choice(cards), rng.choice([table.volt, table.brick])
        offered = [each for each in labels(card) if each not in skipped and "…" not in each]
        if "Flee" in labels(card) and "Act" not in offered:
            offered.append("Flee")
        if offered:
            await seat.press(card, rng.choice(offered))
        elif options(card):
            await seat.choose(card, rng.choice(options(card))[0])
    assert card_of(table, TheEnd)
    assert not [each for each in table.public() if "GM: " in str(labels(each))]


async def test_a_gm_can_load_the_adventure(table):
    answer = await table.gm.run("campaign start", opening="The Nine O'Clock Show")
    laid_out = [e for each in [answer, *table.gm.dms] for e in events(each, prepared.Prepared)]
    assert len(laid_out[0].places) == 3
    assert mentions(await table.gm.run("gm npc"), "The Usher", "Junie")
    assert "Orpheum" not in str(await table.volt.suggestions("map show", "place"))
    assert not state(table)["story"]


async def test_the_oracle_needs_no_campaign(table):
    answer = await table.volt.run("oracle", 8, question="Is it *locked*?", odds="likely")
    assert event(answer, Foretold).answer == "no, but"
    assert not answer.ephemeral


async def test_a_story_is_a_session_whose_recap_tells_it(table):
    await begin(table)
    await turn_to(table, "area:walt")
    await both(table, "Take Walt along")
    await turn_to(table, "area:trap")
    table.sql("UPDATE campaign SET state = json_insert(state, '$.story.marks[#]', 'insulin')")
    await turn_to(table, "area:rope")
    await both(table, "Let Walt hold it")
    assert "Walt Okafor" in shown(table, TheEnd).fallen
    await both(table, "Fellsmore")
    recap = text(await table.volt.run("session recap", number=1))
    told = ["The Nine O'Clock Show", "Junie", "took along Walt", "he died", "eleven", "last cue"]
    assert sorted(told, key=recap.index) == told
    assert "Session 2: Fellsmore" in text(await table.volt.run("session recap"))
    log = await table.volt.run("campaign log")
    assert "2 sessions" in text(log)
    for file in log.attachments:
        assert b"Session 2: Fellsmore" in await file.read()
        assert b"Before the first session" not in await file.read()


@pytest.mark.parametrize(
    ("command", "given"),
    [
        ("gear add", {"item": "Rations"}),
        ("gear scavenge", {"item": "Rations"}),
        ("gear barter", {"offer": "Rations", "want": "Rope"}),
        ("stress shed", {}),
        ("stress indulge", {"flaw": "Lazy"}),
        ("character set", {"name": "athletics", "value": "9"}),
        ("character random", {"name": "Spare"}),
        ("character create", {}),
        ("attack", {"target": "a door"}),
    ],
)
async def test_what_only_a_gm_could_allow_is_refused(table, command, given):
    await begin(table)
    assert "has none" in await table.volt.refused(command, **given)


async def test_a_name_is_a_players_own_to_change_and_a_living_hero_is_not_retired(table):
    await begin(table)
    await table.volt.run("character set", name="name", value="Volt")
    assert "has none" in await table.volt.refused("character retire", character="Volt")


async def test_nobody_is_sent_to_a_gm_who_is_not_there(table):
    await begin(table)
    assert "no GM" in await table.volt.refused("roll", dice="1d6", to_gm=True)
    assert "GM" not in await table.volt.refused("combat show")
    await table.volt.run("campaign settings", pace="by post")
    await table.volt.press(scene(table), "Pick the lock", 1)
    await table.wait(minutes=24 * 60)
    assert "GM" not in text(card_of(table, Reminded))
    await table.volt.run("campaign leave", player=table.brick.member)
    assert "GM" not in text(card_of(table, Removed))


async def test_a_stranger_cannot_pause_but_can_raise_the_x_card_and_a_player_skips(table):
    await begin(table)
    opening = scene(table)
    assert "players" in await table.gm.refused("session pause")
    await table.gm.run("session xcard")
    assert not {"Resume", "Skip it"} & set(labels(await table.gm.run("play")))
    assert {"Resume", "Skip it"} <= set(labels(await table.brick.run("play")))
    await table.brick.press(table.public()[-1], "Skip it")
    assert "Junie" not in text(opening)
    assert "Go to the counter" in labels(table.public()[-1])


async def test_a_showdown_keeps_its_next_step_on_the_newest_card_and_tells_causes_first(table):
    await begin(table)
    give_power(table, table.volt, "Strength", 5)
    await turn_to(table, "area:stage")
    await both(table, "Stop him")
    await table.volt.press(table.board, "Act", 8, 8, 8)
    assert events(table.public()[-1], Board)
    stakes = f"$.fights.{table.channel.id}.showdown.stakes"
    table.sql("UPDATE campaign SET state = json_set(state, ?, 9)", stakes)
    await table.volt.pick(table.public()[-1], "The Usher", *[1] * 11)
    order = [m.id for m in table.public()]
    assert "sits down" in text(card_of(table, Narrated))
    assert order.index(card_of(table, Report).id) < order.index(card_of(table, Narrated).id)


async def test_a_card_lists_every_choice_and_no_hopeless_button(table):
    await begin(table)
    give_power(table, table.volt, "Strength", 1)
    give_power(table, table.brick, "Senses", 1)
    await turn_to(table, "area:shutter")
    assert "Surge: Force it up" in labels(scene(table))
    assert "Force it up" not in labels(scene(table))
    await turn_to(table, "area:dressing")
    assert "Go on up" in scene(table).embeds[0].description
