import pytest

from tests.support.table import labels, text


async def test_the_table_sees_a_bite_first_and_every_gm_its_outcome(table):
    second = table.seat("second")
    await table.gm.run("campaign gms", add=second.member)
    card = await table.volt.run("zombie bite", 6, 4)
    assert text(card) == "🩸 Volt is bitten\nTeeth break the skin. Time will tell."
    for gm in (table.gm, second):
        secret = gm.dms[-1]
        assert secret.id > card.id
        assert "Volt turns in 8 hours" in text(secret)
        assert "day 1, 20:00" in text(secret)
        assert "Fellsmore" in text(secret)
        assert labels(secret) == [
            "Change",
            "Tell victim",
            "Reveal",
            "Send a symptom",
            "Clear",
            "Dismiss",
        ]
    assert table.volt.dms == []
    assert "Bitten, day 1, 12:00" in text(await table.brick.run("character show", character="Volt"))


async def test_a_gm_bites_any_name_and_is_answered_privately(table):
    answer = await table.gm.run("zombie bite", 1, target='"Vol"')
    assert answer.ephemeral
    assert "Vol turns in seconds" in text(answer)
    assert "Tell victim" not in labels(answer)
    assert "Vol is bitten" in text(table.public()[-1])
    assert table.public()[-1].message.interaction_metadata is None
    assert table.sheet("Volt")["bitten_at"] is None


async def test_change_tell_and_reveal(table):
    await table.volt.run("zombie bite", 6, 4)
    secret = table.gm.dms[-1]
    await table.gm.fill(secret, "Change", "40m")
    assert "Volt turns in 40 minutes" in text(secret)
    await table.gm.press(secret, "Tell victim")
    assert "Volt turns in 40 minutes" in text(table.volt.dms[-1])
    assert "is bitten" in text(table.public()[-1])
    await table.gm.press(secret, "Reveal")
    assert "turns in 40 minutes.\nBite roll 🎲 6, changed by the GM" in text(table.public()[-1])
    assert "Revealed" in text(secret)


async def test_a_bad_change_changes_nothing(table):
    await table.volt.run("zombie bite", 6, 4)
    secret = table.gm.dms[-1]
    assert "Type safe, now, or a time" in text(await table.gm.fill(secret, "Change", "later"))
    assert "8 hours" in text(secret).splitlines()[0]


async def test_a_form_opened_before_a_restart_still_submits(table):
    await table.volt.run("zombie bite", 6, 4)
    hand = table.gm.member.user
    form = await hand.click(table.gm.dms[-1], label="Change")
    await table.restart()
    await hand.submit_modal(form, {"answer0": "safe"})
    assert "Volt is safe" in text(table.gm.dms[-1])


async def test_a_reveal_is_posted_where_the_bite_happened(table):
    thread = await table.thread()
    await table.volt.at(thread).run("zombie bite", 9)
    assert list(await table.gm.suggestions("zombie reveal", "target")) == ["Volt"]
    await table.gm.run("zombie reveal", target="volt")
    assert "Volt is safe" in text(table.public(thread)[-1])


async def test_infections_are_listed_soonest_first_and_paged(table):
    await table.volt.run("zombie bite", 9)
    for number in range(1, 12):
        await table.gm.run("zombie bite", 5, min(number, 10), target=f"Guard {number}")
    listed = await table.gm.run("zombie infections")
    assert listed.ephemeral
    assert text(listed).splitlines()[1] == "Guard 1 turns in 2 hours · 🔒 Secret"
    assert "12 in all" in text(listed)
    await table.gm.press(listed, "Next")
    assert "Reveal" in labels(await table.gm.pick(listed, "Volt is safe"))


@pytest.mark.parametrize("die", [1, 9])
async def test_the_victim_is_told_safe_or_not_when_the_house_rule_says_so(table, die):
    await table.gm.run("campaign rules", name="bite_seen_by", value="gm_and_victim")
    await table.volt.run("zombie bite", die)
    assert ("is safe" if die == 9 else "turns in seconds") in text(table.volt.dms[-1])
    assert table.brick.dms == []


async def test_dismiss_deletes_the_dm_and_keeps_the_secret(table):
    await table.volt.run("zombie bite", 6, 4)
    await table.gm.press(table.gm.dms[-1], "Dismiss")
    await table.volt.run("zombie bite", 9)
    assert len(table.gm.dms) == 2
    assert "Volt turns in 8 hours" in text(await table.gm.run("gm screen"))


async def test_secret_dms_can_delete_themselves_even_across_a_restart(table):
    await table.gm.run("campaign settings", dm_minutes=5)
    await table.volt.run("zombie bite", 6, 4)
    await table.restart(minutes=4)
    assert "Volt turns" in text(table.gm.dms[-1])
    await table.wait(minutes=1)
    assert not any("Volt turns" in text(dm) for dm in table.gm.dms)


async def test_a_victim_who_is_due_can_be_turned_from_the_gm_screen(table):
    await table.volt.run("zombie bite", 1)
    secret = table.gm.dms[-1]
    await table.gm.press(await table.gm.run("gm screen"), "Turn now")
    assert text(secret).startswith("Volt has turned")
    refusal = await table.volt.refused("save", attribute="courage")
    assert "Volt has turned. Play someone else, with /character create" in refusal
