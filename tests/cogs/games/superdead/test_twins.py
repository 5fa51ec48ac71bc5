import pytest

from rules.campaigns.timers import MAX_TIMERS, Countdown
from rules.games.superdead.model.clock import DAY, START
from rules.games.superdead.world.plot import EntryShown
from tests.cogs.games.superdead.shown import fate
from tests.support.meaning import event, mentions
from tests.support.table import VOLT
from tests.support.tour import tour
from tests.support.twins import play_twins

EVERY_BITE = [[1], [2, 1], [3, 5], [4, 10], [5, 1], [6, 4], [7, 10], [8, 5], [9], [10]]


@pytest.mark.parametrize("biter", ["volt", "gm"])
async def test_all_ten_bites_look_alike(tmp_path, biter):
    async def game(table, dice):
        await getattr(table, biter).run("zombie bite", *dice, target="Volt")
        await table.volt.run("character show")

    await play_twins(tmp_path, game, *EVERY_BITE)


async def test_no_command_tells_a_safe_bite_from_a_deadly_one(tmp_path):
    async def game(table, dice):
        await table.volt.run("zombie bite", *dice)
        await tour(table)
        await table.restart(minutes=600)
        await table.volt.run("zombie bite", 6, 4)
        await table.gm.run("gm screen")
        await table.gm.undo()
        await table.volt.run("character list")

    await play_twins(tmp_path, game, [9], [1], [8, 5])


async def test_a_gms_changes_and_their_undoing_are_silent(tmp_path):
    async def game(table, change):
        await table.volt.run("zombie bite", 6, 4)
        if change:
            await table.gm.fill(table.gm.dms[-1], "Change", change)
            await table.gm.press(table.gm.dms[-1], "Clear")
            await table.gm.undo()
        await tour(table)

    await play_twins(tmp_path, game, None, "safe")


async def test_dice_in_a_secret_time_are_secret(tmp_path):
    async def game(table, die):
        await table.gm.run("timer start", die, label="The traitor strikes", time="1d4 days")
        assert event(table.gm.dms[-1], Countdown).timer.left.days == die
        assert mentions(event(table.gm.dms[-1], Countdown).timer.rolled.replace("1d4", ""), die)
        await table.gm.run("timer change", die, timer="The traitor", time="+1d4 days")
        planned = await table.gm.run("plot timeline", die, text="The dam", after="1d4 weeks")
        assert event(planned, EntryShown).entry.at == START + 7 * die * DAY
        assert mentions(await table.gm.run("time advance", die, by="1d4 hours"), f"{12 + die}:00")
        await table.volt.run("zombie bite", 6, 4)
        diagnosis = table.gm.dms[-1]
        with table.rolling(die):
            await table.gm.fill(diagnosis, "Change", "1d4 weeks")
        assert fate(diagnosis) == ("Volt", 7 * die * DAY)
        await tour(table)

    await play_twins(tmp_path, game, 1, 4)


async def test_a_bite_with_closed_dms_looks_like_any_other(tmp_path):
    async def game(table, closed):
        if closed:
            table.close_dms(table.gm)
        await table.volt.run("zombie bite", *([1] if closed else [9]))
        await tour(table)

    await play_twins(tmp_path, game, False, True)


@pytest.mark.parametrize("maker", ["volt", "gm"])
async def test_no_command_tells_whether_or_when_zombies_come(tmp_path, maker):
    async def game(table, dice):
        await getattr(table, maker).run("zombie noise", *dice, level="shout")
        await table.wait(minutes=1)
        await tour(table)
        await table.restart(minutes=1)

    await play_twins(tmp_path, game, [2], [10, 1], [3, 10])


async def test_a_gms_choice_of_waves_is_hidden(tmp_path):
    async def game(table, waves):
        dice = [5, 5, 3, 4] if waves else [5, 5, 3]
        await table.gm.run("zombie noise", *dice, level="gunfire", waves=waves)

    await play_twins(tmp_path, game, False, True)


async def test_undoing_a_noise_does_not_say_what_it_drew(tmp_path):
    async def game(table, dice):
        await table.volt.run("zombie noise", *dice, level="shout")
        await table.gm.undo()
        await table.wait(minutes=30)

    await play_twins(tmp_path, game, [2], [10, 1])


async def test_the_timer_limit_does_not_count_timers_for_a_player(tmp_path):
    async def game(table, dice):
        for number in range(MAX_TIMERS - 1):
            await table.gm.run("timer start", label=f"Fuse {number}", time="1h")
        await table.volt.run("zombie noise", *dice, level="shout")
        await table.volt.run("zombie noise", 9, 9, level="shout")

    await play_twins(tmp_path, game, [2], [10, 9])


async def test_a_secret_timer_is_unseen_from_start_to_end(tmp_path):
    async def game(table, time):
        if time:
            await table.gm.run("timer start", label="The traitor strikes", time=time)
        await tour(table)
        await table.wait(minutes=10)

    await play_twins(tmp_path, game, None, "5m")


async def test_the_twin_test_catches_a_leak(tmp_path):
    async def game(table, dice):
        await table.gm.run("campaign rules", name="bite_seen_by", value="gm_and_victim")
        await table.volt.run("zombie bite", *dice)

    with pytest.raises(AssertionError, match="players"):
        await play_twins(tmp_path, game, [9], [1])


async def test_a_bite_shows_in_no_sheet_rest_treatment_skip_level_or_export(tmp_path):
    async def game(table, dice):
        await table.volt.run("zombie bite", *dice)
        await table.volt.run("character set", name="stress", value="3")
        await table.volt.run("character set", name="wounds", value="3")
        await table.brick.run("treat", 1, patient="Volt")
        await table.gm.press(await table.gm.run("time advance", by="3h"), "Run through")
        await table.gm.press(table.gm.dms[-1], "Send a symptom")
        await table.gm.press(await table.gm.run("time rest"), "Run through")
        await table.volt.press(table.public()[-1], "Unwind")
        await table.gm.press(table.gm.dms[-1], "End the rest", 2)
        await table.gm.undo()
        await table.gm.press(await table.gm.run("time rest"), "End the rest", 2)
        await table.gm.run("gm xp", amount=300)
        await table.volt.pick(await table.volt.run("levelup"), "Clear all stress")
        await table.gm.run("character export", character="Volt")
        await tour(table)

    await play_twins(tmp_path, game, [9], [2, 1], [6, 4])


async def test_a_whisper_and_a_secret_physical_die_show_nothing_to_the_table(tmp_path):
    async def game(table, rolled):
        await table.gm.run("character random", *VOLT, name="Ghost")
        await table.gm.run("zombie bite", *([] if rolled else [9]), target="Volt", **rolled)
        if rolled:
            await table.gm.run("gm whisper", character="Ghost", text="You saw it")
        await tour(table)

    await play_twins(tmp_path, game, {}, {"rolled": "1"})


async def test_a_skip_does_not_show_whether_zombies_are_inbound(tmp_path):
    async def game(table, dice):
        await table.volt.run("zombie noise", *dice, level="shout")
        await table.gm.press(await table.gm.run("time advance", by="1h"), "Run through")
        await table.gm.run("gm scene", name="Roof")

    await play_twins(tmp_path, game, [2], [10, 1])
