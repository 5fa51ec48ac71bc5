from unittest.mock import patch

import pytest

from bot.actions import story
from rules.campaigns.sessions import PART_LENGTH, KickoffDrafted
from rules.core.facts import Fact, fact, fought
from rules.record.recaps import tell
from tests.support.games import armies, squad, undead
from tests.support.meaning import event, line_with, mentions, missing
from tests.support.record import export, kick_off
from tests.support.table import text
from tests.support.twins import play_twins
from tests.support.voices import say


def test_facts_are_told_once_each_in_sentences():
    facts = [
        *fact("went", "the mill", "the mill", "the roof", "the mill"),
        *fact("met", "Mara", "Dr. Crane", "Mara"),
        *fact("fought", "Shamblers", "Dr. Crane"),
        *fact("hurt", "Volt", "Brick", "Ada", "Volt"),
        *fact("bitten", "Volt"),
        *[Fact(part="earned", text="Killing zombies", amount=600)] * 2,
        Fact(part="earned", text="", amount=5),
        *fact("news", "Volt reached level 2", "Run!"),
    ]
    assert tell(facts, PART_LENGTH) == [
        "They went to the mill, then the roof, then the mill.",
        "They met Mara. They fought Shamblers and Dr. Crane.",
        "Volt, Brick and Ada were hurt. Volt was bitten.",
        "They earned 1,200 XP for Killing zombies and 5 XP.",
        "Volt reached level 2.",
        "Run!",
    ]


@pytest.mark.parametrize(
    "kinds",
    ["Soldier Soldiers", "Henchman Henchmen", "Spy Spies", "Boss Bosses", "Shamblers Shamblers"],
)
def test_several_foes_of_a_kind_are_told_in_the_plural(kinds):
    one, several = kinds.split()
    facts = [*fought([one, one, "Mara"]), *fought([one])]
    assert tell(facts, PART_LENGTH) == [f"They fought {several} and Mara."]


def test_the_dead_are_not_also_hurt_and_a_long_clue_stays_in_its_quotes():
    facts = [*fact("hurt", "Bob", "Ann"), *fact("died", "Bob"), *fact("heard", "The mill")]
    harm, place, clue = tell([*facts, *fact("learned", f"“{'word ' * 50}”")], PART_LENGTH)
    assert (harm, place) == ("Ann was hurt. Bob died.", "They heard of The mill.")
    assert clue.endswith("…”.")


async def test_outside_a_fight_only_a_foe_is_fought(table):
    table.dice.free = True
    await table.gm.run("gm npc", name="Mara", like="Soldier")
    for target in ("the door", "a zombie"):
        await table.volt.run("attack", target=target)
    await table.gm.run("attack", character="Mara", target="Brick")
    assert line_with(await table.volt.run("session recap"), "They fought a zombie and Mara.")


async def test_the_last_post_is_quoted_without_its_spoilers(table):
    await say(table.volt, "Run! ||It was Brick||")
    assert line_with(await table.brick.run("session recap"), "Volt: “Run! (spoiler)”")


async def test_a_conquests_setting_is_told_in_a_sentence(empty_table):
    empty_table.dice.free = True
    await empty_table.gm.run("campaign start", game="undead")
    await empty_table.gm.run("conquest setup", theme="Doom")
    assert line_with(await empty_table.gm.run("session recap"), "It began in The Vale")


def test_a_crowded_session_keeps_every_part_within_its_room():
    names = [f"Somebody or other {number}" for number in range(100)]
    facts = [
        each for part in ("went", "met", "died", "found", "news") for each in fact(part, *names)
    ]
    lines = tell(facts, PART_LENGTH)
    assert len("\n".join(f"• {line}" for line in lines)) <= PART_LENGTH
    assert [line.split()[1] for line in lines[:4]] == ["went", "met", "or", "found"]
    assert (lines[0].endswith("other 99."), lines[2].endswith("more died.")) == (True, True)


async def test_a_night_of_super_dead_is_told_by_the_recap_the_kickoff_and_an_import(table):
    gm, volt = table.gm, table.volt
    await gm.run("campaign rules", name="auto_noise", value="manual")
    await kick_off(gm)
    await gm.run("map add", name="Library")
    await gm.run("map here", place="Library")
    await gm.run("gm npc", name="Mara", like="Survivor")
    await gm.run("gm npc", name="Mara", field="met", value="yes")
    await gm.run("gm npc", name="Spy", like="Soldier")
    await gm.run("combat start", foes="scientist")
    await gm.run("combat end")
    await volt.run("gear add", item="Handgun")
    await volt.run("zombie bite", 6, 4)
    await gm.press(await gm.run("plot clue", text="A red glove"), "Tell the table")
    await gm.run("plot hook", text="Who lit the beacon?", known=True)
    await gm.run("gm xp", amount=100, reason="Killing zombies")
    await gm.run("gm scene", name="Mistake")
    await gm.undo()
    moved = gm.at(table.guild.create_text_channel("moved"))
    await moved.run("campaign import", file=await export(gm))
    kickoff = event(await gm.run("session start"), KickoffDrafted).kickoff.recap
    assert kickoff.splitlines() == [
        "• They were at Library.",
        "• They met Mara. They fought Scientist.",
        "• Volt was bitten.",
        "• They found Handgun.",
        "• They learned “A red glove”.",
        "• They earned 100 XP for Killing zombies.",
    ]
    for seat in (volt, moved):
        card = await seat.run("session recap")
        assert kickoff in text(card)
        assert mentions(card, "Who lit the beacon?")


async def test_zombie_squad_is_told(empty_table):
    table = empty_table
    await squad.begin(table)
    await table.gm.run("squad fight", 3, 2, zombie="Typical", count=2)
    await table.gm.run("squad hurt", damage=2, character="Ada")
    card = await table.volt.run("session recap")
    assert line_with(card, "They fought Typical zombies.")
    assert line_with(card, "Ada was hurt.")


async def test_unknown_armies_is_told(empty_table):
    table = empty_table
    await armies.begin(table)
    await table.brick.run("armies search", 34, name="The school")
    await table.gm.run("armies hurt", character="Ada", damage=20)
    await table.volt.press(armies.blow_card(table, "Ada"), "Take it")
    card = await table.volt.run("session recap")
    assert line_with(card, "They were at The school.")
    assert line_with(card, "Ada was hurt.")


async def test_undead_awakening_is_told(empty_table):
    table = empty_table
    await undead.begin(table)
    await table.gm.run("undead harm", character="Vesper", kind="destroyed")
    assert line_with(await table.volt.run("session recap"), "Vesper was destroyed.")


async def test_the_latest_recap_reads_none_of_the_earlier_sessions(table):
    for _ in range(3):
        await table.volt.run("roll", 3, dice="1d6")
    await kick_off(table.gm)
    await table.gm.run("gm scene", name="Roof")
    [(first,)] = table.sql("SELECT id FROM journal WHERE instr(events, 'SessionStarted')")
    with patch.object(story, "recorded", wraps=story.recorded) as read:
        assert mentions(await table.volt.run("session recap"), "Roof")
        await table.gm.run("session start")
    assert min(call.args[0].id for call in read.call_args_list) == first


async def test_a_recap_tells_of_nobody_whom_the_table_has_not_met(tmp_path):
    async def game(table, name):
        await table.gm.run("gm npc", name=name, like="Soldier")
        await table.gm.run("gm scene", name="Mara’s house")
        await table.gm.run("note add", title=name, text="A traitor")
        await table.gm.run("note share", note=name, to="The GMs")
        await kick_off(table.gm)
        await table.volt.run("session recap", number=0)

    await play_twins(tmp_path, game, "Mara", "Spy")


async def test_an_endless_session_is_told_from_its_end_however_many_secrets_it_has(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("bot.actions.story.MOST_RECAPPED", 4)

    async def game(table, secrets):
        await table.gm.run("timer start", label="Fuse", time="1h")
        for name in ["Cellar", "Stairs", "Attic", "Roof", "Street"]:
            await table.gm.run("gm scene", name=name)
            for _ in range(secrets):
                await table.gm.run("roll", 1, dice="d6", to_gm=True)
        await table.gm.run("timer change", timer="Fuse", time="+2m")
        recap = await table.volt.run("session recap")
        assert missing(recap, "Cellar", "Stairs", "Street", "/campaign log") == ["Cellar"]

    await play_twins(tmp_path, game, 0, 3)
