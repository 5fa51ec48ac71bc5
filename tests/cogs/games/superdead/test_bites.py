import pytest

from rules.games.superdead.harm.bites import Bitten, Diagnosis, FateRevealed, FateTold
from rules.games.superdead.model.clock import HOUR
from tests.cogs.games.superdead.shown import fate
from tests.support.meaning import assert_only_in, event, events, line_with, mentions, showing
from tests.support.table import labels, text


async def test_the_table_sees_a_bite_first_and_every_gm_its_outcome(table):
    second = table.seat("second")
    await table.gm.run("campaign gms", add=second.member)
    card = await table.volt.run("zombie bite", 6, 4)
    assert (event(card, Bitten).name, card.ephemeral) == ("Volt", False)
    for gm in (table.gm, second):
        secret = gm.dms[-1]
        assert secret.id > card.id
        assert fate(secret) == ("Volt", 8 * HOUR)
        assert mentions(secret, "Volt", 8, "Fellsmore")
        assert_only_in(secret, "20:00", hidden_from=[card])
        assert labels(secret) == [
            "Change",
            "Tell victim",
            "Reveal",
            "Send a symptom",
            "Clear",
            "Dismiss",
        ]
    assert table.volt.dms == []
    assert table.sheet("Volt")["bitten_at"] == 12 * HOUR
    assert mentions(await table.brick.run("character show", character="Volt"), "12:00")


async def test_a_gm_bites_any_name_and_is_answered_privately(table):
    answer = await table.gm.run("zombie bite", 1, target='"Vol"')
    assert answer.ephemeral
    assert fate(answer) == ("Vol", 0)
    assert "Tell victim" not in labels(answer)
    assert event(table.public()[-1], Bitten).name == "Vol"
    assert table.public()[-1].message.interaction_metadata is None
    assert table.sheet("Volt")["bitten_at"] is None


async def test_change_tell_and_reveal(table):
    await table.volt.run("zombie bite", 6, 4)
    secret = table.gm.dms[-1]
    await table.gm.fill(secret, "Change", "40m")
    assert fate(secret) == ("Volt", 40)
    await table.gm.press(secret, "Tell victim")
    assert fate(table.volt.dms[-1], FateTold) == ("Volt", 40)
    assert events(table.public()[-1], Bitten)
    await table.gm.press(secret, "Reveal")
    truth = table.public()[-1]
    assert fate(truth, FateRevealed) == ("Volt", 40)
    revealed = event(truth, FateRevealed)
    assert (revealed.dice, revealed.changed_by_gm) == ([6], True)
    assert event(secret, Diagnosis).infection.revealed
    assert all(mentions(each, "Volt", 40) for each in (secret, table.volt.dms[-1], truth))


async def test_a_bad_change_changes_nothing(table):
    await table.volt.run("zombie bite", 6, 4)
    secret = table.gm.dms[-1]
    assert "Type safe, now, or a time" in text(await table.gm.fill(secret, "Change", "later"))
    assert fate(secret) == ("Volt", 8 * HOUR)


async def test_a_form_opened_before_a_restart_still_submits(table):
    await table.volt.run("zombie bite", 6, 4)
    hand = table.gm.member.user
    form = await hand.click(table.gm.dms[-1], label="Change")
    await table.restart()
    await hand.submit_modal(form, {"answer0": "safe"})
    assert fate(table.gm.dms[-1]) == ("Volt", None)


async def test_a_reveal_is_posted_where_the_bite_happened(table):
    thread = await table.thread()
    await table.volt.at(thread).run("zombie bite", 9)
    assert list(await table.gm.suggestions("zombie reveal", "target")) == ["Volt"]
    await table.gm.run("zombie reveal", target="volt")
    assert fate(table.public(thread)[-1], FateRevealed) == ("Volt", None)


async def test_infections_are_listed_soonest_first_and_paged(table):
    await table.volt.run("zombie bite", 9)
    for number in range(1, 12):
        await table.gm.run("zombie bite", 5, min(number, 10), target=f"Guard {number}")
    listed = await table.gm.run("zombie infections")
    assert listed.ephemeral
    assert line_with(listed, "Guard") == line_with(listed, "Guard 1", 2, "🔒")
    assert mentions(listed, 12)
    await table.gm.press(listed, "Next")
    last = await table.gm.pick(listed, "Volt")
    assert fate(last) == ("Volt", None)
    assert "Reveal" in labels(last)


@pytest.mark.parametrize("die", [1, 9])
async def test_the_victim_is_told_safe_or_not_when_the_house_rule_says_so(table, die):
    await table.gm.run("campaign rules", name="bite_seen_by", value="gm_and_victim")
    await table.volt.run("zombie bite", die)
    assert fate(table.volt.dms[-1], FateTold) == ("Volt", None if die == 9 else 0)
    assert table.brick.dms == []


async def test_dismiss_deletes_the_dm_and_keeps_the_secret(table):
    await table.volt.run("zombie bite", 6, 4)
    await table.gm.press(table.gm.dms[-1], "Dismiss")
    await table.volt.run("zombie bite", 9)
    assert len(table.gm.dms) == 2
    assert line_with(await table.gm.run("gm screen"), "Volt", 8)


async def test_secret_dms_can_delete_themselves_even_across_a_restart(table):
    await table.gm.run("campaign settings", dm_minutes=5)
    await table.volt.run("zombie bite", 6, 4)
    await table.restart(minutes=4)
    assert fate(table.gm.dms[-1]) == ("Volt", 8 * HOUR)
    await table.wait(minutes=1)
    assert showing(table.gm.dms, Diagnosis) == []


async def test_a_victim_who_is_due_can_be_turned_from_the_gm_screen(table):
    await table.volt.run("zombie bite", 1)
    secret = table.gm.dms[-1]
    await table.gm.press(await table.gm.run("gm screen"), "Turn now")
    assert event(secret, Diagnosis).closed == table.sheet("Volt")["end"] == "turned"
    refusal = await table.volt.refused("save", attribute="courage")
    assert mentions(refusal, "Volt has turned", "/character create")
