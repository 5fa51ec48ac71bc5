"""The director's decisions, with scripted dice."""

from datetime import timedelta
from functools import partial

import pytest

from rules.campaigns import absences, members, safety, settings, timers
from rules.core.events import Audience
from rules.core.refusal import Refusal
from rules.games.superdead.combat import hordes, orders, showdowns
from rules.games.superdead.combat.battlefield import arrivals, board, noise
from rules.games.superdead.director import choosing, joining, pacing, skipping
from rules.games.superdead.director.acts import battles, fevers, omens, outcomes, telling
from rules.games.superdead.director.acts.attempts import Attempted
from rules.games.superdead.director.content.library import ADVENTURES, READY, SITES
from rules.games.superdead.director.content.shapes import Outcome
from rules.games.superdead.director.scenes.endings import Unveiled
from rules.games.superdead.harm import bites, death, turning
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.sheet import Bond, Power
from tests.support.games.no_gm import Story, only
from tests.support.play import kit

MINUTE = timedelta(minutes=1)


def fight_of(table):
    return battles.under_way(table.play())


def declare(table, choice, *dice, by=1):
    fight = fight_of(table)
    return table.do(orders.declare, *dice, by=by, fight=fight, serial=fight.serial, choice=choice)


def by_post(table):
    unchanged = dict.fromkeys(
        ["name", "ping", "role_id", "dm_minutes", "reminder_hours", "auto_resolve"]
    )
    table.do(settings.configure, by_post=True, **unchanged)


def seen(events):
    """All that any person is sent."""
    return [each.model_dump() for each in events if each.audience is not Audience.GMS]


@pytest.mark.parametrize(
    ("label", "dice", "surge", "passed", "minutes"),
    [
        ("Pick", [5], 0, True, 3),
        ("Pick", [6], 0, False, 13),
        ("Force", [6, 1, 1], 0, True, 1),
        ("Force", [5, 1, 1], 0, False, 11),
        ("Force", [5, 1, 1, 6, 1], 1, True, 1),
        ("Smash", [], 0, True, 1),
    ],
)
def test_an_obstacle_is_passed_either_way_at_the_price_shown(label, dice, surge, passed, minutes):
    table = Story()
    start, shown = table.state.time, table.offer(label).minutes
    [tried] = only(table.choose(label, *dice, surge=surge), Attempted)
    assert (tried.passed, table.state.time - start) == (passed, minutes)
    assert minutes == shown + 10 * (not passed)
    assert (table.story.pages, table.hero.sheet.stress) == (["area:aisles"], surge)


def test_the_chance_shown_counts_a_background_and_a_surge():
    table = Story()
    assert table.offer("Pick").chances[0].plain == 50
    [force] = table.offer("Force").chances
    assert (force.plain, force.surged) == (88, 94)
    table.hero.sheet.background = "Engineering"
    assert table.offer("Pick").chances[0].plain == 60
    assert only(table.choose("Pick", 6), Attempted)[0].passed


def test_gear_and_powers_are_offered_only_to_a_party_that_has_them():
    table = Story(2, "area:cage")
    table.hero_of(2).sheet.powers = []
    assert "Cut the mesh" not in [each.label for each in table.scene.offers]
    table.hero_of(2).sheet.gear = kit("Bolt Cutters")
    assert table.offer("Cut the mesh").way == "gear"
    with pytest.raises(Refusal, match="no power"):
        table.choose("Get inside", by=2)


def test_something_else_is_a_step_harder():
    table = Story()
    serial = table.story.serial
    assert choosing.other_ways(table.play(1), serial)["Courage"] == 40
    events = table.do(choosing.improvise, 5, serial=serial, using="Courage", line="I knock")
    [tried] = only(events, Attempted)
    assert (tried.label, tried.passed) == ("I knock", False)


def test_a_written_in_power_picks_its_uses_once():
    table = Story()
    table.hero.sheet.powers = [Power.new("Lightning", 3)]
    assert "power" not in [each.way for each in table.scene.offers]
    table.do(joining.pick_uses, power_name="Lightning", uses=["force", "mend"])
    assert table.offer("Force").chances[0].power == "Lightning"
    with pytest.raises(Refusal, match="has its uses"):
        table.do(joining.pick_uses, power_name="Lightning", uses=["hide"])


def test_a_stale_press_is_refused():
    table = Story()
    serial = table.story.serial
    table.choose("Pick", 1)
    with pytest.raises(Refusal, match="has passed"):
        table.do(choosing.choose, serial=serial, key="w0")


@pytest.mark.parametrize(
    ("players", "votes", "taken"),
    [
        (1, [(1, "Take")], True),
        (2, [(1, "Take")], None),
        (2, [(2, "Go on"), (1, "Take")], False),
        (2, [(2, "Take"), (1, "Go on")], True),
        (3, [(1, "Go on"), (2, "Take"), (3, "Take")], True),
        (3, [(1, "Take"), (3, "Take")], True),
        (3, [(1, "Take"), (1, "Take")], None),
        (3, [(1, "Take"), (1, "Go on"), (2, "Go on")], False),
    ],
)
def test_a_majority_decides_and_the_first_choice_breaks_a_tie(players, votes, taken):
    table = Story(players, "area:walt")
    for member, label in votes:
        table.choose(label, by=member)
    decided = table.story.pages != ["area:walt"]
    assert (bool(table.story.followers) if decided else None) == taken


@pytest.mark.parametrize("patience", [2 * MINUTE, timedelta(hours=24)], ids=["live", "by post"])
def test_the_table_can_go_on_without_the_silent_until_they_act(patience):
    table = Story(2, "area:walt")
    if patience > 2 * MINUTE:
        by_post(table)
    table.choose("Take")
    table.wait(patience - MINUTE)
    with pytest.raises(Refusal):
        table.do(pacing.go_on, wait=table.story.wait)
    table.wait(MINUTE)
    [nudge] = only(table.events, pacing.Nudged)
    assert nudge.members == [2]
    table.do(pacing.go_on, wait=nudge.wait)
    table.choose("Don't look")
    assert table.story.pages == ["area:gates"]
    table.choose("Walk away", by=2)
    assert table.scene.waiting_for == [table.hero_of(1).name]


def test_a_vote_stops_waiting_for_one_who_steps_away():
    table = Story(2, "area:walt")
    table.choose("Take")
    table.do(absences.away, by=2, name=None, back=False)
    assert table.story.pages == ["area:street"]


def test_ten_idle_minutes_pause_the_dead_and_any_press_resumes():
    table = Story()
    table.choose("Smash", secret=[5, 10])  # 12 minutes off
    table.wait(60 * MINUTE)
    assert table.campaign.paused
    assert not only(table.events, arrivals.Arrived)
    table.choose("Walk away")
    table.wait(2 * MINUTE)
    assert only(table.events, arrivals.Arrived)


def test_a_break_holds_every_choice():
    table = Story()
    table.do(timers.pause)
    with pytest.raises(Refusal, match="paused"):
        table.choose("Pick")


def test_actions_bring_an_arrival_nearer_but_a_sign_always_comes_first():
    table = Story()
    by_post(table)
    table.choose("Smash", secret=[5, 1])  # six, in 3 minutes
    events = table.choose("Search")  # 10 minutes
    assert [each for each in only(events, telling.Narrated) if each.grim]
    assert not only(events, arrivals.Arrived)
    assert only(table.choose("Crawl", 1), arrivals.Arrived)[0].groups == [6]
    assert [each.label for each in table.scene.offers if each.way == "vote"] == ["Flee", "Fight"]


@pytest.mark.parametrize("post", [False, True])
@pytest.mark.parametrize(
    ("level", "night", "first", "second"),
    [("shout", False, [1, 6], [10, 6]), ("window", True, [1, 1, 1, 6], [10, 10, 10, 6])],
    ids=["nothing or some", "a few or a horde"],
)
def test_twin_noises_look_the_same_until_the_arrival(level, night, first, second, post):
    def play(secret):
        table = Story()
        if post:
            by_post(table)
        table.do(noise.make_noise, secret=secret, level=level, night=night)
        table.choose("Pick", 1)
        table.choose("Go to")
        table.direct(omens.spend, minutes=2) if post else table.wait(2 * MINUTE)
        assert "sign" in table.story.taught
        before = [{**each, "subject": None} for each in seen(table.events)]
        return before, seen(table.direct(omens.spend, minutes=1))

    one, other = play(first), play(second)
    assert one[0] == other[0]
    assert one[1] != other[1]


def test_twin_bites_look_the_same_until_the_turning():
    def play(secret):
        table = Story(2)
        table.do(bites.bite, secret=secret, target=None)  # 20 minutes
        for _ in range(3):
            table.direct(omens.spend, minutes=5)
        before = seen(table.events), fevers.symptom(table.play(), table.hero_of(1))
        assert [each.number for each in only(table.events, turning.SymptomFelt)] == [1, 2, 3]
        return before, table.direct(omens.spend, minutes=5)

    (fatal, turned), (safe, spared) = play([3, 4]), play([9, 10, 3, 4])
    assert fatal == safe
    assert only(turned, death.Ended)
    assert not only(spared, death.Ended)
    assert only(spared, fevers.FeverEnded)[0].player_id == 1


def test_the_turned_rise_once_someone_is_there_and_the_truth_is_told_at_the_end():
    table = Story()
    old = table.hero
    [fallen] = only(table.do(bites.bite, secret=[1], target=None), joining.Fallen)
    assert not fight_of(table)
    [said] = table.do(joining.last_words, hero_id=fallen.hero_id, words="Go")[:1]
    assert said.words == "Go"
    with pytest.raises(Refusal):
        table.do(joining.last_words, hero_id=fallen.hero_id, words="And")
    table.do(joining.join)
    assert [foe.name for foe in fight_of(table).foes.values()] == [f"{old.name} (risen)"]
    declare(table, "sprint")
    [unveiled] = only(table.turn_to("end:away"), Unveiled)
    assert f"{old.name}'s bite was fatal" in unveiled.secrets[0]


def test_with_nobody_left_the_story_can_end():
    table = Story()
    table.do(bites.bite, secret=[1], target=None)
    table.choose("Let it end")
    assert [each.name for each in table.endings] == ["Nobody came back"]


def test_a_fallen_player_can_take_someone_rescued():
    table = Story(page="area:walt")
    table.choose("Take")
    [fallen] = only(table.direct(death.perish, hero=table.hero, end="dead"), joining.Fallen)
    table.do(joining.take_survivor, mark=next(iter(fallen.survivors)))
    assert (table.hero.name, table.hero.owner_id) == ("Walt Okafor", 1)


def test_a_hero_is_rerolled_only_until_their_first_roll():
    table = Story(2)
    table.do(joining.reroll, by=2, hero_id=table.hero_of(2).id)
    assert len(table.hero_of(2).sheet.gear) == 3
    with pytest.raises(Refusal, match="isn't yours"):
        table.do(joining.reroll, hero_id=table.hero_of(2).id)
    table.choose("Pick", 1)
    with pytest.raises(Refusal, match="has rolled"):
        table.do(joining.reroll, hero_id=table.hero_of(1).id)
    assert table.story.untried == [table.hero_of(2).id]


def test_it_seats_six():
    with pytest.raises(Refusal, match="seats 6"):
        Story(6).do(joining.join, by=7)


def test_a_phase_resolves_when_the_last_has_declared_and_a_latecomer_joins_in():
    table = Story(2, "area:stairs")
    table.choose("Meet")
    table.choose("Meet", by=2)
    assert [foe.count for foe in fight_of(table).foes.values()] == [2]
    declare(table, "hold")
    table.do(joining.join, by=3)
    declare(table, "hold", by=2)
    assert fight_of(table).phase == "movement"
    declare(table, "hold", by=3)
    assert fight_of(table).phase == "melee"


def test_a_horde_warns_once_and_then_devours():
    table = Story(page="area:escalator")
    hero = table.hero
    hero.sheet.scores["athletics"], hero.sheet.powers = 1, []
    table.choose("Go up")
    table.choose("Flee", secret=[10, 10])
    for warned in (False, True):
        assert (hero.id in table.story.battle.warned) == warned
        assert hero.sheet.end is None
        assert ("devoured" in table.story.battle.advice[0]) == warned
        kinds = [
            type(each) for each in declare(table, "run", 10, 10) if each.audience is Audience.TABLE
        ]
        if not warned:  # the next board is the chase's again, under the warning
            assert (fight_of(table).phase, kinds[-1]) == ("movement", board.Board)
    assert hero.sheet.end == "dead"
    assert death.Ended not in kinds[: len(kinds) - kinds[::-1].index(board.Report)]


def test_the_deadline_ends_it():
    table = Story()
    table.state.time = 21 * HOUR - 3
    table.choose("Pick", 1)
    assert [each.name for each in table.endings] == ["Nine o'clock"]


@pytest.mark.parametrize(
    ("label", "dice", "stress", "minutes"),
    [("Give", [], 0, 10), ("Resist", [5], 1, 0), ("Resist", [6, 1, 1], 3, 10)],
)
def test_a_flaw_tempts_by_the_books_rule(label, dice, stress, minutes):
    table = Story()
    table.hero.sheet.flaws, table.hero.sheet.stress = ["Despair"], 1
    start = table.state.time
    table.turn_to("temptation:", "area:train")
    table.choose(label, *dice)
    assert (table.hero.sheet.stress, table.state.time - start) == (stress, minutes)


def test_a_bonds_death_is_grieved_unasked():
    table = Story()
    table.hero.sheet.bonds = [Bond(name="Walt Okafor")]
    table.direct(outcomes.apply, outcome=Outcome(loses="walt"))
    assert table.hero.sheet.stress == 5


def test_an_organiser_who_leaves_is_followed_and_nothing_pauses():
    table = Story(2)
    table.do(members.depart, by=None, member_id=1)
    assert (table.campaign.keepers, table.campaign.paused) == ([2], False)


def test_a_new_gm_finds_the_secrets_and_no_director():
    table = Story()
    table.choose("Smash", secret=[5, 5])
    table.do(members.become_the_gm)
    assert (table.campaign.gms, table.story) == ([1], None)
    assert [timer.kind for timer in table.campaign.timers.values()] == ["zombies"]


def test_home_counts_a_survivor_as_a_mouth_a_skill_and_a_bond():
    table = Story(page="settle:Fellsmore")
    table.turn_to("survivor:boyd", "returned:")
    table.choose("Bring Boyd")
    assert "2 eaten" in table.scene.text[0]
    assert table.hero.sheet.xp == 100
    table.hero.sheet.gear += kit("Duct Tape")
    table.choose("Duct Tape for Boyd")
    assert [bond.name for bond in table.hero.sheet.bonds] == ["Boyd Sutter"]


def test_leads_expire_and_the_villain_comes_if_nobody_goes_after_him():
    table = Story(page="settle:Gulf Pearl")
    first, start = (
        {k for k, site in table.story.venture.sites.items() if site.expires},
        table.state.time,
    )
    assert first
    for day in range(1, 13):
        assert table.story.pages == ["home:"]
        assert 2 <= len(table.state.open_hooks()) <= 3
        table.state.time = start + day * DAY
        table.turn_to("news:")
        assert day != 3 or len(table.story.venture.sites) > 3
    assert table.story.pages == ["siege:"]
    table.choose("Hold the door")
    assert fight_of(table).showdown


def test_the_last_clue_opens_the_way_to_the_lair():
    table = Story(page="settle:Gulf Pearl")
    table.story.venture.clues = 14
    table.turn_to("news:")
    assert "Ship Channel" not in str(table.state.world.map.as_known())
    table.story.venture.clues = 15
    table.turn_to("news:")
    assert "Ship Channel" in str(table.state.world.map.as_known())
    assert table.offer("Go after The Landman")


@pytest.mark.parametrize(
    ("standing", "page", "fights"),
    [(0, "trade:", False), (-2, "demand:", True), (2, "home:", False)],
)
def test_factions_remember(standing, page, fights):
    table = Story(page="settle:West Moriches")
    table.story.venture.standing["The sanctuary"] = standing
    table.turn_to("faction:trade", "home:")
    assert table.story.pages[0] == page
    assert any("a fight" in cost for each in table.scene.offers for cost in each.costs) == fights


def test_no_mere_press_ends_an_x_card_raised_while_the_table_dozed():
    table = Story()
    table.wait(10 * MINUTE)
    table.do(safety.raise_x_card, by=None, lately_played_in=[])
    with pytest.raises(Refusal, match="paused"):
        table.choose("Pick")


def test_the_getaway_after_a_noise_is_shown_before_the_press():
    table = Story(page="area:street")
    quiet = table.offer("Don't look").costs
    table.do(noise.make_noise, secret=[1, 9], level="shout")  # which draws nothing
    assert len(table.offer("Don't look").costs) == len(quiet) + 1
    assert only(table.choose("Don't look"), hordes.Fled)[0].outcome == "escape"


def face_the_usher(players=1):
    table = Story(players, "area:stage")
    for member in table.players:
        table.choose("Stop him", by=member)
    return table


@pytest.mark.parametrize(("cracked", "act", "flee"), [(False, "86%", "94%"), (True, "75%", "86%")])
def test_a_showdown_shows_its_odds_and_that_flight_ends_the_story(cracked, act, flee):
    table = face_the_usher()
    table.hero.sheet.cracked = cracked
    table.do(lambda _: [])
    acting, fleeing = table.story.battle.advice
    assert act in acting
    assert flee in fleeing
    assert "story ends" in fleeing
    table.do(showdowns.act, 8, 8, fight=fight_of(table), power_name=None, fleeing=True)
    assert [each.name for each in table.endings] == ["Exit, stage left"]


@pytest.mark.parametrize("leave", [partial(absences.away, name=None, back=False), members.leave])
def test_a_fight_waits_for_its_only_hero(leave):
    table = Story(page="area:counter")
    table.choose("Put her down")
    fight = fight_of(table).id
    assert only(table.do(leave), battles.Stalled)
    table.wait(60 * MINUTE)
    assert not only(table.do(joining.join), board.Board)[0].quiet
    assert (fight_of(table).id, table.campaign.paused) == (fight, False)
    declare(table, "hold")


def test_nothing_moves_while_everyone_is_away():
    table = Story()
    table.choose("Smash", secret=[5, 1])
    table.do(absences.away, name=None, back=False)
    assert table.scene.title == "The story waits"
    table.wait(9 * MINUTE)
    table.do(joining.join)
    assert (table.story.pages, table.campaign.paused) == (["area:aisles"], False)


def test_one_who_is_awaited_cannot_go_on_without_the_others():
    table = Story(3, "area:walt")
    table.choose("Take")
    table.wait(2 * MINUTE)
    with pytest.raises(Refusal, match="waiting for you"):
        table.do(pacing.go_on, by=2, wait=table.story.wait)
    table.do(pacing.go_on, wait=table.story.wait)
    assert table.story.followers


@pytest.mark.parametrize(("secret", "end"), [([8, 5], "turned"), ([9, 8, 5], None)])
def test_no_bite_outlasts_the_end(secret, end):
    table = Story()
    hero = table.hero
    table.do(bites.bite, secret=secret, target=None)
    kinds = [type(each) for each in table.turn_to("end:away")]
    assert (hero.sheet.end, table.state.infections, table.state.corpses) == (end, {}, {})
    assert (death.Ended in kinds[: kinds.index(Unveiled)]) == bool(end)


@pytest.mark.parametrize("area", ADVENTURES[READY].areas)
def test_any_scene_can_be_skipped_at_no_price(area):
    table = Story(page=f"area:{area}")
    sheet = table.hero.sheet.model_copy(deep=True)
    table.do(safety.raise_x_card, by=None, lately_played_in=[])
    table.do(skipping.skip)
    assert f"area:{area}" not in table.story.pages
    assert not any([table.campaign.paused, fight_of(table), table.story.noisy])
    assert table.hero.sheet.model_copy(update={"xp": 0}) == sheet
    with pytest.raises(Refusal, match="gone on"):
        table.do(skipping.skip)


def test_a_skipped_showdown_is_not_lost():
    table = face_the_usher()
    table.do(safety.raise_x_card, by=None, lately_played_in=[])
    table.do(skipping.skip)
    assert (table.story.pages, fight_of(table)) == (["area:hatch"], None)


def test_a_flaw_has_its_scene_once_and_giving_in_is_told():
    table = Story()
    table.hero.sheet.flaws = ["Despair"]
    table.turn_to("temptation:", "temptation:", "area:train")
    assert table.hero.name in only(table.choose("Give"), telling.Narrated)[0].text
    assert table.story.pages == ["area:train"]


def test_a_second_town_starts_with_sites_that_are_new():
    table = Story()
    table.story.seen = list(SITES)[3:]
    table.turn_to("settle:Fellsmore")
    assert set(table.story.venture.sites) == set(list(SITES)[:3])


def test_sleep_warns_of_a_house_with_no_defences():
    table = Story(page="settle:Fellsmore")
    assert "fight" not in table.offer("Sleep").costs[0]
    table.story.venture.defences = 0
    assert "fight" in table.offer("Sleep").costs[0]


def test_the_dead_keep_their_seats_while_the_usher_talks():
    table = face_the_usher()
    table.do(noise.make_noise, secret=[10, 10, 1], level="gunfire")
    table.wait(5 * MINUTE)
    assert fight_of(table).showdown
