from tests.support.table import labels, text


async def paste(table, name, rows, **options):
    return await table.gm.submit(
        await table.gm.invoke("table add", name=name, **options), name, rows
    )


async def test_a_players_roll_is_public_and_shows_its_die(table):
    card = await table.volt.run("table roll", 4, name="flaws")
    assert not card.ephemeral
    assert text(card) == "🎲 Flaws\nClumsy\n*Flaws 1d20: 4*"


async def test_a_gms_roll_is_private_until_shown(table):
    await paste(table, "Vibora's ambush", "1-5 1d4 @everyone **gunmen**\n6 Nobody")
    posted = len(table.public())
    card = await table.gm.run("table roll", 2, 3, name="vibora")
    assert card.ephemeral
    assert len(table.public()) == posted
    await table.restart(minutes=60)
    await table.gm.press(table.gm.dms[-1], "Show the table")
    shown = table.public()[-1]
    assert "3 (1d4) @\u200beveryone \\*\\*gunmen" in text(shown)
    assert "Vibora" not in text(shown)
    assert not table.pinged(shown)
    assert "pressed already" in text(await table.gm.press(card, "Show the table"))


async def test_a_gm_can_roll_in_the_open_with_physical_dice(table):
    answer = await table.gm.run("table roll", name="Skunk City", public=True, rolled="4")
    assert answer.ephemeral
    assert "Chicago" in text(table.public()[-1])


async def test_players_reach_a_table_only_while_it_is_shared(table):
    await paste(table, "Loot", "Beans\nBatteries")
    for name in ["Loot", "Encounters", "Fellsmore rumors"]:
        assert "no table called" in await table.volt.refused("table roll", name=name)
        assert not await table.volt.suggestions("table roll", "name", name)
        assert name not in text(await table.volt.run("table list"))
    await table.gm.run("table share", name="loot")
    assert "Batteries" in text(await table.volt.run("table roll", 2, name="Loot"))
    await paste(table, "Loot", "The cure", replace=True)
    assert "no table called" in await table.volt.refused("table list", name="Loot")


async def test_a_faulty_paste_comes_back_to_be_mended(table):
    refusal = await paste(table, "Loot", "1-2 Beans\n4 Batteries")
    assert "Row 2 has a gap" in text(refusal)
    form = await table.gm.member.click(refusal, label="Mend it")
    assert "4 Batteries" in str(form.modal)
    assert "Saved: Loot" in text(await table.gm.submit(form, "Loot", "1-3 Beans\n4 Batteries"))


async def test_an_upload_is_paged_kept_from_overwriting_and_undone(table):
    rows = "".join(f"{n};Thing {n}\r\n" for n in range(1, 26))
    file = ("loot.csv", f"My loot;\r\nRoll;Result\r\n{rows}".encode("utf-8-sig"))
    assert "Only this campaign's GMs" in await table.volt.refused("table add", name="L", file=file)
    card = await table.gm.run("table add", name="Loot", file=file)
    assert "Left out as headings: My loot / Roll, Result" in text(card)
    assert "11 Thing 11" in text(await table.gm.press(card, "Next"))
    assert "set replace" in await table.gm.refused("table add", name="LOOT", file=file)
    await table.gm.run("table remove", name="Loot")
    assert not await table.gm.suggestions("table remove", "name")
    await table.gm.undo()
    assert labels(await table.gm.run("table list", name="Loot")) == ["Next"]
