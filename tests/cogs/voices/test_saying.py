import discord
import pytest

from rules.registry import GAMES
from tests.support.meaning import mentions
from tests.support.pictures import files_of, picture
from tests.support.table import text
from tests.support.voices import delete, edit, say, speaker_of, stored, who_said, whole_database


async def log_of(table, seat):
    return b"".join(files_of(table, await seat.run("campaign log")).values()).decode()


async def test_a_post_has_the_speakers_name_and_not_its_authors(table, road):
    before = len(table.messages())
    post = await say(table.volt, "*Looks up.* Did you hear that?")
    assert speaker_of(table, post) == "Volt"
    assert "*Looks up.* Did you hear that?" in text(post)
    assert stored(table, post).interaction_metadata is None
    assert len(table.messages()) == before + 1, "its private answer should be gone"
    assert mentions(await who_said(table.brick, post), "volt", "Volt")


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_has_a_narrator_and_strangers(empty_table, game):
    gm = empty_table.gm
    await gm.run("campaign start", game=game)
    assert speaker_of(empty_table, await say(gm, "Rain.")) == "Narrator"
    assert speaker_of(empty_table, await say(gm, "Halt.", speaker="A guard")) == "A guard"
    assert "/character create" in await empty_table.volt.refused("say", text="Hello")


async def test_a_player_speaks_only_for_their_own(table):
    await table.gm.run("gm npc", name="Mara", field="side", value="ally")
    for name in ("Brick", "Mara", "Narrator"):
        await table.volt.refused("say", text="I give up", **{"as": name})
    assert list(await table.volt.suggestions("say", "as")) == ["Volt"]
    await table.gm.run("character lend", character="Mara", to=table.volt.member)
    assert speaker_of(table, await say(table.volt, "Hello", speaker="mara")) == "Mara"
    await table.brick.refused("say", text="Hello", **{"as": "Mara"})


async def test_a_player_cannot_pass_for_the_narrator_or_another_character(table):
    a, o = "\N{CYRILLIC SMALL LETTER A}", "\N{CYRILLIC SMALL LETTER O}"
    for name in ("narrator", "The Narrator", f"N{a}rrator", "Narrat0r.", "The G.M."):
        await table.volt.run("character set", name="name", value=name)
        assert "Only a GM" in await table.volt.refused("say", text="Rocks fall"), name
    await table.volt.run("character set", name="name", value="Nora Tor")
    assert speaker_of(table, await say(table.volt, "Hello")) == "Nora Tor"
    await table.brick.refused("character set", name="name", value=f"N{o}ra Tor")


async def test_a_total_that_no_die_made_is_refused(table):
    assert "throws no dice" in await table.volt.refused("say", text="I hit [[20]]")


async def test_the_dice_of_a_roll_in_a_spoiler_are_hidden_too(table, road):
    post = await say(table.volt, "[[1d20]] and ||at last [[1d20]]||, || [[1d20]]", 7, 7, 3)
    dice = [line for line in text(post).splitlines() if "`1d20`" in line]
    assert [line.count("||") for line in dice] == [0, 2, 0]


async def test_a_form_takes_a_long_post(table, road):
    words = "\n\n".join(["The rain goes on. " * 44 + "Still."] * 5)
    assert len(words) > 3900
    await table.gm.submit(await table.gm.invoke("say"), words, "Mara")
    post = table.public()[-1]
    assert (speaker_of(table, post), words in text(post)) == ("Mara", True)


async def test_a_refused_form_keeps_its_words(table):
    refusal = await table.volt.submit(await table.volt.invoke("say"), "A long tale. [[2d]]x [[?]]")
    form = await table.volt.member.click(refusal, label="Back to my text")
    assert form.modal["components"][0]["component"]["value"].startswith("A long tale.")
    await table.volt.submit(form, "A long tale.")
    assert "A long tale." in text(table.messages()[-1])


async def test_play_has_say(table):
    await table.volt.take(await table.volt.run("play"), "Say…", text="Over here")
    assert speaker_of(table, table.public()[-1]) == "Volt"
    await table.gm.take(await table.gm.run("play"), "Say…", text="Night falls")
    assert speaker_of(table, table.public()[-1]) == "Narrator"


async def test_typed_text_cannot_pass_for_dice(table, road):
    rolled = await say(table.volt, "I swing for [[2d6+1]].", 3, 4)
    assert "I swing for `🎲 8`." in text(rolled)
    assert "[3 4] + 1 = 8" in text(rolled)
    for copy in (text(rolled).replace("\n", " "), r"\`🎲 8\`", r"\\`🎲 8`"):
        forged = await say(table.volt, copy)
        assert "`🎲 8`" not in text(forged)
        assert not any(embed.fields for embed in forged.embeds)


@pytest.mark.parametrize(
    "words",
    ["[[1d6]] " * 11, "[[11#1d6]]", "[[back soon]]", "[[1d6]] [[1d0]]", "\u202e", "#" * 2100],
)
async def test_bad_input_is_refused_before_any_die(table, words):
    await table.volt.refused("say", text=words)


async def test_it_pings_and_links_nobody(table, road):
    post = await say(table.volt, f"@everyone <@{table.gm.id}> [safe](https://example.com)\n# Big")
    assert not table.pinged(post)
    assert not any(raw in text(post) for raw in ("@everyone", "<@1", "[safe](", "\n# Big"))


async def test_someone_who_cannot_post_has_no_voice(table):
    post, form = await say(table.volt, "Hello"), await table.volt.invoke("say")
    backend = table.env.backend
    everyone = backend.get_guild(table.guild.id).roles[table.guild.id]
    everyone.permissions &= ~discord.Permissions(send_messages=True).value
    assert "can't send" in await table.volt.refused("say", text="Again")
    assert "can't send" in text(await table.volt.submit(form, "Again"))
    assert "can't send" in text((await table.volt.right_click(post, "Edit")).response)
    assert table.public()[-1].id == post.id


async def test_an_edit_wins_everywhere_and_keeps_the_dice(table, road):
    post = await say(table.volt, "I leap the fense [[1d20]]", 2)
    assert "author or a GM" in text((await table.brick.right_click(post, "Edit")).response)
    assert "rolls no dice" in text(await edit(table.volt, post, "Again [[1d20]] [[1d20]]"))
    await edit(table.gm, post, "[[1d20]] I leap the fence")
    assert "`🎲 2` I leap the fence" in text(post)
    assert mentions(await who_said(table.brick, post), "volt", "gm")
    assert "fense" not in str(whole_database(table))
    assert "leap the fence" in await log_of(table, table.brick)
    await edit(table.volt, post, "I leap")
    assert "[2] = 2" in text(post)


async def test_a_deleted_post_is_gone_and_undo_passes_over_it(table, road):
    await table.gm.run("gm scene", name="Roof")
    post = await say(table.volt, "Regrettable")
    assert "author or a GM" in text((await table.brick.right_click(post, "Delete")).response)
    await table.restart()
    await delete(table.volt, post)
    assert post.id not in [each.id for each in table.public()]
    assert "Regrettable" not in str(whole_database(table))
    assert "Roof" in text(await table.gm.run("gm undo"))


async def test_only_a_gm_deletes_dice(table, road):
    post = await say(table.volt, "Regrettable [[1d20]]", 1)
    await delete(table.volt, post)
    assert "[1] = 1" in text(post)
    assert "Regrettable" not in text(post) + str(whole_database(table))
    await delete(table.gm, post)
    assert post.id not in [each.id for each in table.public()]


async def test_undo_withdraws_a_post(table, road):
    post = await say(table.gm, "The butler did it")
    await table.gm.undo()
    assert "Withdrawn" in text(post)
    assert "butler" not in text(post) + await log_of(table, table.volt)
    assert "withdrawn" in text((await table.gm.right_click(post, "Edit")).response)


async def test_other_messages_are_no_posts(table):
    roll = await table.volt.run("roll", 3, dice="1d6")
    for name in ("Edit", "Delete", "Who said this?"):
        answer = (await table.gm.right_click(roll, name)).response
        assert answer.ephemeral
        assert "/say" in text(answer)


async def test_an_erasure_takes_their_posts_and_no_others(table):
    await say(table.volt, "Something personal")
    await say(table.brick, "Something else")
    sure = await table.volt.press(await table.volt.run("privacy"), "Erase me…")
    await table.volt.press(sure, "Erase me")
    everything = str(whole_database(table))
    assert ("Something personal" in everything, "Something else" in everything) == (False, True)


async def test_the_road_follows_the_bots_permissions_and_no_token_is_kept(table, road):
    await table.volt.run("character portrait", picture=picture())
    post = stored(table, await say(table.volt, "Hello"))
    assert (bool(post.webhook_id), bool(post.attachments)) == (road == "webhook", road == "card")
    assert not any(
        token in str(whole_database(table)) for token in table.env.backend.webhook_tokens
    )


async def test_posts_and_lines_travel_in_an_export(table):
    await edit(table.volt, await say(table.volt, "First thoughts"), "Second *thoughts*")
    await delete(table.brick, await say(table.brick, "Regrettable"))
    await table.volt.run("session lines", line="Harm to pets")
    [file] = files_of(table, await table.gm.run("campaign export")).items()
    gm = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await gm.run("campaign import", file=file)
    log = await log_of(table, gm)
    assert ("Second *thoughts*" in log, "First" in log, "Regrettable" in log) == (
        True,
        False,
        False,
    )
    assert "Harm to pets" in text(await gm.run("session lines"))
