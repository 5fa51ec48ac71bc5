"""Whole games with no GM: played carefully, and at random."""

from contextlib import suppress
from datetime import timedelta
from functools import partial
from random import Random

import pytest

from benchmarks.self_play import Policy, Table, harm_to_answer, is_over, play_on
from rules.campaigns import absences, members, safety, timers
from rules.core.refusal import Refusal
from rules.games.superdead.combat import decisions, orders, showdowns
from rules.games.superdead.combat.battlefield import noise
from rules.games.superdead.director import choosing, joining, pacing, skipping, view
from rules.games.superdead.director.acts import battles, party
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.harm import bites, death
from rules.games.superdead.world.tables import SETTINGS
from tests.support.games.no_gm import only

DECLARATIONS = ["hold", "advance", "withdraw", "charge", "sprint", "run", "attack", "surge", "pass"]


def in_the_open(seed, players):
    table = Table(seed, players)
    table.campaign.state.story.pages = [f"settle:{list(SETTINGS)[seed % len(SETTINGS)]}"]
    table.act(1, lambda _: [])
    return table


def any_press(rng, table):
    """A button of the moment, or now and then something that throws the game off."""
    play, story = table.play(), table.campaign.state.story
    if rng.random() < 0.15:
        return rng.choice(
            [
                joining.join,
                joining.join,
                partial(absences.away, name=None, back=False),
                members.leave,
                partial(safety.raise_x_card, lately_played_in=[]),
                partial(bites.bite, target=None),
                partial(noise.make_noise, level="gunfire"),
                lambda p: (
                    death.perish(p, rng.choice(party.heroes(p)), "dead") if party.heroes(p) else []
                ),
                lambda p: joining.take_survivor(
                    p,
                    next(
                        iter(
                            joining.fallen(p, next(iter(p.campaign.characters.values()))).survivors
                        ),
                        "",
                    ),
                ),
            ]
        )
    if story.skippable:
        return skipping.skip
    if story.battle and story.battle.stalled:
        return joining.join
    if story.overdue:
        return partial(pacing.go_on, wait=story.wait)
    if owed := next(filter(None, (harm_to_answer(play, e) for e in party.heroes(play))), None):
        return owed if rng.random() < 0.7 else joining.join
    if (fight := battles.under_way(play)) is None:
        offers = table.scene.offers
        offer = rng.choice(
            [each for each in offers if not each.aside or rng.random() < 0.2] or offers
        )
        return partial(choosing.choose, serial=story.serial, key=offer.key, surge=rng.randrange(2))
    if fight.showdown:
        pick = partial(showdowns.pass_turn, fight=fight, name=rng.choice(fight.fighters).id)
        act = partial(showdowns.act, fight=fight, power_name=None, fleeing=rng.random() < 0.1)
        return rng.choice([pick, act])
    if fight.lunges:
        return partial(decisions.dodge, fight=fight)
    return partial(
        orders.declare, fight=fight, serial=fight.serial, choice=rng.choice(DECLARATIONS)
    )


def restart(table):
    table.campaign = SUPER_DEAD.read_campaign(table.campaign.model_dump(mode="json"))


def assert_a_way_forward(table):
    play = table.play()
    if fight := battles.under_way(play):
        deserted = table.campaign.state.story.battle.stalled and not party.present(play)
        assert battles.awaited(play, fight) or deserted, "a fight waits for nobody"
    else:
        assert table.scene.offers
        assert table.campaign.state.story.posted


@pytest.mark.parametrize("seed", range(1, 13))
def test_random_presses_always_leave_a_way_forward_and_an_ending(seed):
    rng, players = Random(seed), seed % 6 + 1
    table = Table(seed, players) if seed <= 6 else in_the_open(seed, players)
    if seed % 4 == 3:
        table.campaign.settings.by_post = True
        table.campaign.state.set_pace(by_post=True)
    for _ in range(150):
        stored = table.campaign.model_dump(mode="json")
        try:
            table.press(rng.choice(table.players), any_press(rng, table))
        except Refusal:  # as the pipeline rolls back
            table.campaign = SUPER_DEAD.read_campaign(stored)
        if rng.random() < 0.2:
            restart(table)
            table.wait(timedelta(minutes=rng.choice([1, 3, 1500])))
        if table.campaign.paused and not table.campaign.state.story.skippable:
            table.act(None, timers.resume)
        if not table.campaign.state.story.skippable:
            assert_a_way_forward(table)
    if table.campaign.paused:
        table.act(None, timers.resume)
    for member in table.players:
        with suppress(Refusal):
            table.press(member, joining.join)
        table.press(member, lambda play: members.join(play) or [])
    if venture := table.campaign.state.story.venture:
        venture.clues = 15
    limit = table.presses + 1500
    play_on(table, Policy(), lambda table: is_over(table) or table.presses > limit)
    assert is_over(table)
    assert table.endings


@pytest.mark.parametrize("seed", range(len(SETTINGS)))
def test_no_description_repeats_within_the_first_ten_sites(seed):
    table = in_the_open(seed, 1)
    venture = table.campaign.state.story.venture

    def has_seen_ten(table):
        venture.clues = 0  # so that the villain waits
        table.campaign.state.world.plot = {
            k: e for k, e in table.campaign.state.world.plot.items() if e.kind == "hook"
        }
        return sum(site.visited for site in venture.sites.values()) >= 10 and not venture.at

    play_on(table, Policy(), has_seen_ten)
    # A room that the party comes back to is the same room.
    rooms = {
        e.title: e.text
        for e in only(table.events, view.SceneShown)
        if ": " in e.title and "flaw" not in e.title
    }
    lines = [line for text in rooms.values() for line in text]
    assert len(lines) > 50
    assert len(lines) == len(set(lines))


def test_the_adventure_leads_into_the_open_campaign_and_that_to_a_showdown():
    table = play_on(Table(1, 2), Policy(), lambda table: len(table.endings) == 2)
    assert table.endings[1].name.startswith("The Landman")
