from rules.campaigns.characters import MAX_CHARACTERS_A_PLAYER, Edited, SheetShown
from rules.games.superdead.harm.bites import Bitten
from rules.games.superdead.rolls.saves import Saved
from tests.support.meaning import event, line_with, mentions, missing
from tests.support.table import BRICK, VOLT


async def who_saves(seat):
    saved = event(await seat.run("save", 1, attribute="courage"), Saved)
    assert saved.save.passed
    return saved.name


async def test_a_new_character_becomes_current_until_a_switch(table):
    card = await table.volt.run("character random", *BRICK, name="Spare")
    assert table.sheet("Spare")["scores"]["athletics"] == 7
    assert line_with(card, "Athletics", 7)
    assert await who_saves(table.volt) == "Spare"
    assert (await table.volt.run("character switch", character="vo")).ephemeral
    assert await who_saves(table.volt) == "Volt"
    assert "isn't yours" in await table.volt.refused("character switch", character="Brick")


async def test_a_name_in_another_case_is_a_duplicate(table):
    assert "already has a Volt" in await table.brick.refused("character random", *VOLT, name="volt")
    assert "already has" in await table.brick.refused("character set", name="name", value="VOLT")


async def test_an_edit_is_public_and_a_gms_is_marked(table):
    card = await table.gm.run("character set", name="courage", value="8", character="Volt")
    edit = event(card, Edited)
    assert (edit.field, edit.before, edit.after, edit.gm_ruling) == ("courage", "6", "8", True)
    assert (missing(card, "Volt", 6, 8, "GM"), card.ephemeral) == ([], False)
    assert "isn't yours" in await table.brick.refused(
        "character set", name="courage", value="1", character="Volt"
    )


async def test_fields_and_values_autocomplete(table):
    assert list(await table.gm.suggestions("character set", "name", "stres")) == ["stress"]
    values = await table.volt.suggestions("character set", "value", "med", name="skills")
    assert list(values) == ["medicine"]


async def test_a_long_party_pages_and_autocomplete_reaches_its_last(table):
    for number in range(1, 27):
        await table.gm.run("character random", *VOLT, name=f"Walker {number}")
    assert len(await table.gm.suggestions("character show", "character")) == 25
    assert list(await table.gm.suggestions("character show", "character", "r 9")) == ["Walker 9"]
    party = await table.volt.run("character list")
    await table.volt.press(party, "Next")
    assert line_with(party, 2, 3, 28)


async def test_a_player_has_a_limit(table):
    for number in range(MAX_CHARACTERS_A_PLAYER - 1):
        await table.volt.run("character random", *VOLT, name=f"Spare {number}")
    assert "can have 10" in await table.volt.refused("character random", *VOLT, name="One more")


async def test_a_name_is_only_text(table):
    card = await table.volt.run("character random", *VOLT, name="**@everyone** {x}\n# Big")
    assert "\\*\\*@\u200beveryone\\*\\* {x} \\# Big" in card.embeds[0].title
    assert table.pinged(card) == set()


async def test_someone_away_is_left_out_until_they_are_back(table):
    await table.volt.run("character away")
    await table.gm.run("gm ask", attribute="courage")
    assert missing(table.public()[-1], "Volt", "Brick") == ["Volt"]
    assert "is away" in await table.gm.refused("zombie bite", target="Volt")
    await table.volt.run("character away", back=True)
    assert event(await table.volt.run("zombie bite", 9), Bitten).name == "Volt"


async def test_a_borrower_plays_a_character_and_learns_none_of_their_secrets(table):
    guest = table.seat("guest")
    await table.gm.run("campaign rules", name="bite_seen_by", value="gm_and_victim")
    await table.volt.run("character lend", to=guest.member)
    await guest.run("zombie bite", 1)
    await table.gm.run("gm whisper", character="Volt", text="Psst")
    assert (guest.dms, len(table.volt.dms)) == ([], 2)
    assert "only borrowed" in await guest.refused("character retire", character="Volt")
    await table.volt.run("character lend")
    assert "no character" in await guest.refused("power use")


async def test_a_retired_character_keeps_their_sheet_and_gives_way_to_another(table):
    await table.volt.run("character random", *BRICK, name="Spare")
    await table.volt.run("character retire", character="Spare")
    assert await who_saves(table.volt) == "Volt"
    assert "retired" in await table.volt.refused("power use", character="Spare")
    sheet = await table.brick.run("character show", character="Spare")
    assert event(sheet, SheetShown).character.retired


async def test_cards_say_who_is_retired_away_or_held_by_nobody(table):
    await table.volt.run("character retire", character="Volt")
    await table.gm.run("campaign leave", player=table.brick.member)
    assert mentions(await table.gm.run("character show", character="Volt"), "retired")
    assert line_with(await table.gm.run("character list"), "Brick", "nobody", "away")


async def test_a_portrait_is_a_secure_link(table):
    for link in ["a picture", "http://example.com/a.png", "https://nowhere", "attachment://a.png"]:
        assert "https://" in await table.volt.refused("character set", name="portrait", value=link)
    await table.volt.run("character set", name="portrait", value="https://example.com/a b.png")
    sheet = await table.volt.run("character show")
    assert sheet.embeds[0].thumbnail.url == "https://example.com/a%20b.png"


async def test_a_character_can_change_hands_for_good(table):
    await table.gm.run("character lend", character="Volt", to=table.brick.member, for_good=True)
    await table.gm.run("gm whisper", character="Volt", text="Psst")
    assert (len(table.volt.dms), len(table.brick.dms)) == (0, 1)


async def test_naming_someone_outside_the_server_is_a_plain_refusal(table):
    table.forgiven = True  # simcord counts discord.py's own complaint as an error
    stranger = table.env.create_user("stranger")
    assert "in this server" in await table.volt.refused("character lend", to=stranger)
