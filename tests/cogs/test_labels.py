"""A pasted or edited command sends a suggestion's label, and it must mean what the value means."""

import json
import re

import pytest

from bot.actions.pipeline import Pipeline
from rules.campaigns.timers import Countdown
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.powers import PowerUsed
from tests.support.meaning import event, mentions, missing
from tests.support.random_play import RandomPlay
from tests.support.releases import HEROES, RELEASES, copy_of, reopen
from tests.support.table import text
from tests.support.tour import leaf_commands

# For each game, options that the walk must have reached, among others.
REACHED = {
    "superdead": {"power surge power", "gear add item", "combat set who", "plot remove entry"},
    "squad": {"timer cancel timer", "gm xp reason", "help topic", "roll dice"},
    "armies": {"timer change timer", "campaign move campaign"},
    "undead": {"timer cancel timer", "macro delete name"},
}


@pytest.fixture
def rehearse(monkeypatch):
    """Runs a command, and gives its answer and all that it would have done. Nothing is stored."""
    outcomes, run = [], Pipeline._run

    async def run_and_refuse(pipeline, session, stored, play, *arguments):
        drawn = (await run(pipeline, session, stored, play, *arguments)).drawn
        outcomes.append(
            [play.campaign.model_dump(mode="json"), [each.card.lines for each in drawn]]
        )
        raise Refusal("Only a rehearsal.")

    async def rehearse(seat, command, options):
        outcomes.clear()
        seat.table.dice.seed(1)
        with monkeypatch.context() as patched:
            patched.setattr(Pipeline, "_run", run_and_refuse)
            answer = await seat.run(command, **options)
        seen = json.dumps([answer and text(answer), outcomes])
        return re.sub(r"\b[0-9a-f]{10}\b|-[0-9]{12,}", "id", seen)

    return rehearse


@pytest.mark.parametrize("game", HEROES)
async def test_every_options_labels_do_what_their_values_do(tmp_path, rehearse, game):
    reached = set()
    async with reopen(RELEASES[-1], copy_of(RELEASES[-1], tmp_path)) as table:
        table.sit_in(game)
        table.sql("DELETE FROM macro")  # deleting one can't be rehearsed, so each is saved anew
        gm, people = table.gm, RandomPlay(table, game, seed=1)
        await gm.run("character switch", character=HEROES[game][0])
        await gm.run("timer start", label="Fuse", time="9m")
        await gm.run("timer start", label="x" * 80, time="9m")
        for command in leaf_commands(table.env.bot):
            name, served = command.qualified_name, command.binding.game
            for option in command.parameters if not served or served.key == game else []:
                assert option.autocomplete == (option.name in command.extras.get("suggesters", {}))
                filled = await people.options_for(gm, command, 0) if option.autocomplete else None
                for label, value in await labelled(gm, name, option, filled):
                    assert len(label) <= option.max_value
                    outcomes = []
                    for sent in (value, label):
                        await gm.run("macro save", name="Punch (old)", dice="1d6+1")
                        outcomes.append(
                            await rehearse(gm, name, {**filled, option.display_name: sent})
                        )
                    assert outcomes[0] == outcomes[1], (name, label)
                    reached.add(f"{name} {option.display_name}")
    assert reached >= REACHED[game]


async def labelled(seat, command, option, filled):
    """The first two and the last of the suggestions whose label is not their value."""
    if filled is None:
        return []
    others = {name: value for name, value in filled.items() if name != option.display_name}
    offered = await seat.suggestions(command, option.display_name, **others)
    found = [(label, value) for label, value in offered.items() if label != value]
    return list(dict.fromkeys([*found[:2], *found[-1:]]))


async def test_a_label_works_after_its_numbers_have_moved_on(table):
    await table.gm.run("timer start", label="Fuse", time="2h")
    [timer] = await table.gm.suggestions("timer cancel", "timer")
    [power] = await table.volt.suggestions("power use", "power", "energy")
    await table.volt.run("damage", amount=15)
    await table.volt.run(
        "power soak", power=next(iter(await table.volt.suggestions("power soak", "power")))
    )
    await table.restart(minutes=61, seconds=7)
    assert (missing(timer, "Fuse", 2), power) == ([], "Energy Control +3")
    used = await table.volt.run("power use", 1, 1, 1, power=power)
    assert event(used, PowerUsed).roll.rank == 2
    [later] = await table.gm.suggestions("timer cancel", "timer", timer)
    assert mentions(later, "Fuse", 58, 53)
    assert event(await table.gm.run("timer cancel", timer=timer), Countdown).ended == "cancelled"


async def test_timers_of_one_name_are_told_apart(table):
    for time in ("5m", "9m"):
        await table.gm.run("timer start", label="Fuse", time=time)
    first, second = await table.gm.suggestions("timer cancel", "timer")
    await table.wait(minutes=6)
    assert "no timer called" in await table.gm.refused("timer cancel", timer=first)
    await table.gm.run("timer cancel", timer=second)
    assert table.sql("SELECT * FROM timer") == []


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("Axe (common)", "Axe"), ("Axe (rusty)", "Axe (rusty)"), ("Axe +1", "Axe +1"), ("Ba…", "Ba…")],
)
async def test_text_that_only_looks_like_a_label_stays_as_typed(table, typed, stored):
    await table.volt.run("gear add", item=typed)
    assert table.sheet("Volt")["gear"][-1]["name"] == stored


async def test_a_label_in_an_earlier_option_still_guides_the_suggestions(table):
    await table.gm.run("combat start", foes="criminal", hidden="scientist")
    [label] = await table.gm.suggestions("combat set", "who", "hidden")
    assert await table.gm.suggestions("combat set", "name", who=label)
