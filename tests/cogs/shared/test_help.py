from collections import Counter
from unittest.mock import patch

import pytest

from cogs.shared.cards import help_topics
from cogs.shared.cards.help_topics import FEATURES
from rules.campaigns.timers import Countdown
from rules.core.likeness import fold
from rules.games.superdead.model.book import RULINGS
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.rolls.saves import Saved
from tests.support.meaning import event, mentions
from tests.support.table import VOLT, labels, options, text


async def test_its_first_screens_lead_to_a_timer_and_a_roll_with_no_campaign(empty_table):
    table = empty_table
    player = await table.volt.run("help")
    assert player.ephemeral
    assert "`/character random`" in text(player)
    assert "`/save attribute:athletics`" in text(player)
    gm = await table.volt.press(player, "I'm the GM")
    assert "`/campaign start`" in text(gm)
    assert "`/zombie noise`" in text(gm)
    assert "`/timer start label:Patrol time:5m`" in text(gm)
    await table.gm.run("campaign start")
    started = await table.gm.run("timer start", label="Patrol", time="5m")
    assert not event(started, Countdown).timer.frozen
    await table.volt.run("character random", *VOLT, name="Volt")
    assert event(await table.volt.run("save", 1, attribute="athletics"), Saved).save.passed
    assert mentions(await table.gm.run("help"), "Super Dead", "/zombie noise")


async def test_every_rule_house_rule_and_feature_is_listed(table):
    page, listed = await table.volt.press(await table.volt.run("help"), "All topics"), []
    while "Next" in labels(page):
        listed += options(page)
        page = await table.volt.press(page, "Next")
    wanted = [*FEATURES, *(ruling.title for ruling in RULINGS.values()), "/campaign", "/power"]
    wanted += [f"House rule: {name}" for name in HouseRules.model_fields]
    assert set(wanted) <= {label for label, _ in [*listed, *options(page)]}
    assert "`/zombie bite`" in text(await table.volt.pick(page, "/zombie"))


async def test_it_searches_titles_first_and_then_the_text(table):
    found = await table.volt.suggestions("help", "topic", "TIE")
    assert "House rule: ties" in list(found)[:2]
    assert RULINGS["save"].ours in text(await table.volt.run("help", topic=found["Saves"]))
    assert len(await table.volt.suggestions("help", "topic")) == 25
    assert "No topic mentions" in await table.volt.refused("help", topic="xylophone")


async def test_the_topic_that_says_most_about_a_word_comes_first(table):
    assert text(await table.volt.run("help", topic="fight")).startswith("/combat\n")


async def test_a_subcommand_explains_its_options(table):
    group = await table.volt.run("help", topic="/combat")
    assert "`hidden`" in text(await table.volt.pick(group, "/combat start"))
    assert text(await table.volt.run("help", topic="power surge")).startswith("/power surge\n")


async def test_a_house_rule_shows_this_campaigns_value(table):
    before = text(await table.volt.run("help", topic="house rule: flee dice"))
    await table.gm.run("campaign rules", name="flee_dice", value="2d6")
    after = text(await table.volt.run("help", topic="house rule: flee dice"))
    assert after.count("2d6") == before.count("2d6") + 1


# What is asked, and what the answer must name.
ASKED = {
    "superdead": {
        "sneak": "/save attribute:athletics",
        "how do I hide?": "/save attribute:athletics",
        "heal": "/treat",
        "run away": "/zombie flee",
        "athleticism": "/save attribute:athletics",
        "telekenisis": "Roll Telekinesis",
        "teleport": "Roll Teleportation",
        "bluff the guard": "/save attribute:personality",
        "shotgun": "/gear add",
        "I rolled by accident": "/gm undo",
    },
    "squad": {
        "tiptoe past them": "/squad task ability:survival",
        "hide": "/squad task ability:survival",
        "use a medkit": "/squad heal",
        "run away": "Run",
        "athleticism": "/squad task ability:survival",
        "who goes first": "Turn order",
        "helicopter": "/squad vehicle",
    },
    "armies": {
        "sneaking": "/armies check skill:Conceal",
        "hide": "/armies check skill:Conceal",
        "patch someone up": "/armies aid",
        "run away": "/armies flee",
        "athleticism": "General Athletics",
        "pistol": "/armies attack",
    },
    "undead": {
        "stealth": "/undead roll action:skulk",
        "heal": "/undead recover",
        "run away": "Finesse",
        "athleticism": "/undead roll action:finesse",
        "how does frenzy work": "Ability: Frenzy",
        "meat shield": "Ability: Meat Shield",
    },
}


@pytest.mark.parametrize("game", ASKED)
async def test_it_answers_what_people_ask_in_their_own_words(empty_table, game):
    await empty_table.gm.run("campaign start", game=game)
    for asked, named in ASKED[game].items():
        assert named in text(await empty_table.volt.run("help", topic=asked)), asked
    assert next(iter(await empty_table.volt.suggestions("help", "topic", "snea"))).startswith(
        "Snea"
    )


# What is asked in any game, and what the answer must name.
SHARED = {
    "/session xcard": "x-card, X-card, x card, xcard, trigger, uncomfortable, safety",
    "/session lines": "trigger, lines and veils",
    "/privacy": "delete my data, erase me",
    "/say": "narrator, talk as npc, npc voice, inline dice, roleplay, tupper, speak in character",
    "Apps": "edit my post, delete message",
    "/note": "journal, diary, handout",
    "Play now": "solo, no gm",
    "/oracle": "oracle",
    "/session recap": "recap",
}


@pytest.mark.parametrize("game", ASKED)
async def test_it_finds_what_every_game_shares_under_titles_of_their_own(empty_table, game):
    await empty_table.gm.run("campaign start", game=game)
    missed = []
    with patch.object(help_topics, "search", wraps=help_topics.search) as search:
        for named, questions in SHARED.items():
            for asked in questions.split(", "):
                answer = text(await empty_table.gm.run("help", topic=asked))
                missed += [(asked, answer.splitlines()[0])] * (named not in answer)
    titles = Counter(fold(each.title) for each in search.call_args.args[0])
    assert (missed, [title for title, count in titles.items() if count > 1]) == ([], [])


async def test_it_knows_a_heros_own_power_and_no_secret_one(table):
    await table.volt.run("character set", name="powers", value="Glassblowing +3")
    found = await table.brick.suggestions("help", "topic", "glassblow")
    answer = await table.brick.run("help", topic=found["Power: Glassblowing"])
    assert mentions(answer, "Glassblowing", "/power surge")
    await table.gm.run(
        "gm npc", name="Mirage", like="Police Officer", field="powers", value="Quagmire +2"
    )
    assert "Quagmire" in str(table.sql("SELECT state FROM campaign"))
    assert await table.brick.suggestions("help", "topic", "quagmire") == {}


@pytest.mark.parametrize("typed", ["/", "?!", "how do I", "ß" * 100, "a " * 50, "'", "🧟"])
async def test_any_text_is_answered_privately(table, typed):
    assert (await table.volt.run("help", topic=typed)).ephemeral


@pytest.mark.parametrize(
    ("game", "step"),
    [("squad", "/squad fight"), ("armies", "/armies expose"), ("undead", "/conquest setup")],
)
async def test_a_gms_first_steps_are_their_own_games(empty_table, game, step):
    await empty_table.gm.run("campaign start", game=game)
    assert step in text(await empty_table.gm.run("help"))
