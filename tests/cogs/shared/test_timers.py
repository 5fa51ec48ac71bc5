from rules.campaigns.timers import Countdown, Resumed, TimeUp
from rules.games.superdead.combat.battlefield.arrivals import Arrived
from tests.support.meaning import (
    assert_only_in,
    event,
    events,
    line_with,
    mentions,
    missing,
    showing,
)
from tests.support.table import labels


def rung(table):
    return showing(table.public(), TimeUp)


async def test_an_open_timer_counts_down_in_public_and_pings(table):
    await table.gm.run("timer start", label="The bridge falls", time="90s", secret=False)
    countdown = table.public()[-1]
    shown = event(countdown, Countdown)
    assert (shown.timer.label, shown.ended) == ("The bridge falls", None)
    assert mentions(countdown, int(shown.due_at.timestamp()))
    assert labels(countdown) == []
    await table.wait(seconds=90)
    assert table.volt.id in table.pinged(rung(table)[0])
    assert event(countdown, Countdown).ended == "ran out"


async def test_a_timer_is_secret_unless_asked_otherwise(table):
    await table.gm.run("timer start", label="The traitor strikes", time="1m")
    await table.wait(minutes=1)
    assert event(table.gm.dms[-1], TimeUp).label == "The traitor strikes"
    assert_only_in(table.gm.dms[-1].content, "traitor", hidden_from=table.public())


async def test_changing_and_cancelling_by_label_or_from_autocomplete(table):
    for label in ["Fuse", "Fuse 2"]:
        await table.gm.run("timer start", label=label, time="10m", secret=False)
    await table.gm.run("timer change", timer="fuse", time="5m")
    await table.gm.run("timer change", timer="fuse", time="−30s")
    offered = await table.gm.suggestions("timer cancel", "timer")
    first, second = offered
    assert (missing(first, "Fuse", 4, 30), missing(second, "Fuse 2", 10)) == ([], [])
    listed = await table.gm.run("timer list")
    await table.gm.run("timer cancel", timer=offered[second])
    await table.wait(seconds=270)
    assert len(rung(table)) == 1
    await table.wait(minutes=30)
    assert len(rung(table)) == 1
    assert_only_in(listed, "Fuse", hidden_from=[await table.gm.run("timer list")])


async def test_bad_times_are_refused(table):
    assert "Give units" in await table.gm.refused("timer start", label="x", time="soon")
    assert "60 days" in await table.gm.refused("timer start", label="x", time="61d")
    assert "1 second" in await table.gm.refused("timer start", label="x", time="0")
    assert "no timer called" in await table.gm.refused("timer cancel", timer="x")


async def test_any_player_pauses_and_only_a_gm_resumes(table):
    await table.gm.run("timer start", label="Fuse", time="5m", secret=False)
    await table.wait(minutes=2)
    await table.volt.run("session pause")
    timer = event(table.gm.dms[-1], Countdown).timer
    assert (timer.frozen, timer.left.seconds, mentions(table.gm.dms[-1], 3)) == (True, 180, True)
    await table.restart(minutes=600)
    assert "Only this campaign's GMs" in await table.volt.refused("session resume")
    await table.gm.run("session resume")
    await table.wait(seconds=179)
    assert rung(table) == []
    await table.wait(seconds=1)
    await table.gm.run("timer start", label="Overdue", time="1m", secret=False)
    await table.restart(minutes=10)
    assert ["<t:" in each.content for each in rung(table)] == [False, True]  # a late one says when


async def test_a_timer_started_while_paused_offers_resume(table):
    await table.volt.run("session pause")
    await table.volt.run("zombie noise", 10, 2, 1, level="gunfire")
    await table.wait(minutes=10)
    await table.gm.press(table.gm.dms[-1], "Resume")
    assert events(table.public()[-1], Resumed)
    await table.wait(minutes=3)
    assert len(showing(table.public(), Arrived)) == 1


async def test_a_label_is_only_text(table):
    label = f"@everyone <@{table.seat('x').id}> **{{x}}** [a](http://b)"
    await table.gm.run("campaign settings", ping="nobody")
    await table.gm.run("timer start", label=label, time="1s", secret=False)
    await table.wait(seconds=1)
    assert table.pinged(rung(table)[0]) == set()
    assert r"\*\*{x}\*\* \[a\](http://b)" in rung(table)[0].content


async def test_an_open_timers_dice_are_rolled_for_all_to_see(table):
    await table.gm.run("timer start", 3, label="Fuse", time="1d4 minutes", secret=False)
    countdown = table.public()[-1]
    assert line_with(countdown, "1d4", 3)
    await table.restart()
    await table.volt.run("session pause")
    assert event(countdown, Countdown).timer.frozen
    assert line_with(countdown, "1d4", 3)
    await table.gm.run("session resume")
    await table.gm.run("timer change", 2, timer="Fuse", time="+1d6 minutes")
    assert line_with(countdown, "1d6", 2)
    await table.wait(minutes=4)
    assert not rung(table)
    await table.wait(minutes=1)
    assert len(rung(table)) == 1


async def test_a_time_that_rolls_nothing_runs_out_at_once(table):
    await table.gm.run("timer start", 1, label="Fuse", time="1d4-1 beats", secret=False)
    await table.wait(seconds=1)
    assert len(rung(table)) == 1
