"""Where two rules meet."""

import pytest

from rules.core.refusal import Refusal
from rules.games.undead.conquest import raids
from rules.games.undead.heroes import advancement, hivemind, minions, vitals
from rules.games.undead.model.sheet import Pack
from rules.games.undead.model.state import Adventurer
from rules.games.undead.rolls import teamwork, zombies
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import factions
from tests.support.games.undead import Crypt


def choir():
    return Pack(name="Choir", dots={"smash": 2, "horrify": 1, "skulk": 1})


@pytest.mark.parametrize(
    ("ability", "packs"), [("Fallen Legion", ["Choir", "Fallen Legion"]), ("Brood", ["Broodling"])]
)
def test_only_a_brood_replaces_a_pack_and_the_card_says_so(ability, packs):
    crypt = Crypt(packs=[choir()], advancements=1)
    [told] = crypt.do(advancement.advance, crypt.mort, ability)
    assert [pack.name for pack in crypt.sheet.packs] == packs
    assert any("Choir" in note for note in told.notes) == (ability == "Brood")


def test_one_who_returns_as_a_zombie_after_the_launch_can_awaken():
    crypt = Crypt(fate="zombie")
    crypt.mort.away = True
    crypt.do(raids.launch, "horde", "strike", as_zombies=True)
    crypt.mort.away = False
    crypt.do(zombies.emerge, crypt.mort, "smash", dice=[4])
    crypt.do(zombies.eat, crypt.mort)
    assert crypt.sheet.fate == "awake"


@pytest.mark.parametrize("secret", [True, False])
def test_two_defenses_of_one_name_are_told_apart(secret):
    crypt = Crypt()
    for hidden in (True, False):
        crypt.do(factions.add, "horde", "Twin moats", secret=hidden)
    assert crypt.do(factions.find, "horde", "Twin", secret_first=secret).secret is secret


def test_a_hosts_deadly_failure_is_resisted_by_that_host():
    crypt = Crypt("Hivemind", packs=[choir(), Pack(name="Bee", dots={"smash": 1})])
    crypt.roll("smash", 1, pack="Bee", position="deadly")
    resisted = crypt.roll("horrify", 6, 6, kind="resist", against_death=True)
    assert resisted.throws[0].sources == {"Horrify": 0}


def test_a_team_roll_obeys_a_compel_and_owes_its_bargain():
    crypt = Crypt(compel="hunger", essence=0)
    _, told = crypt.do(
        teamwork.team_up, crypt.mort, Attempt("smash", using=["Dark bargain"]), dice=[4, 4, 4]
    )
    assert (crypt.sheet.compel, crypt.sheet.essence) == (None, 1)
    assert "The dark bargain's price comes due." in told.notes


def test_loans_and_fleeting_dice_end_with_the_phase():
    crypt = Crypt(packs=[choir()], gifts=["loan"], banked=["Reaped", "Mind Drain"])
    crypt.do(minions.muster, crypt.mort, "Choir", upgrade="versatile")
    assert len(crypt.sheet.packs[0].dots) == 6
    vitals.end_phase(crypt.mort)
    assert (crypt.sheet.packs, crypt.sheet.banked) == ([choir()], ["Mind Drain"])


def test_a_destroyed_mastermind_takes_its_ability_with_it():
    crypt = Crypt("Hivemind")
    crypt.do(hivemind.mastermind, crypt.mort, "Knight", [], 1, ["Meat Shield"], None)
    crypt.do(minions.wound, crypt.mort, crypt.sheet.packs[0], destroyed=True)
    assert "Meat Shield" not in crypt.sheet.known


def test_a_legion_is_no_fourth_host():
    hosts = [Pack(name=name, dots={}) for name in "ABC"]
    with pytest.raises(Refusal, match="3 hosts"):
        Crypt("Hivemind", "Fallen Legion", packs=hosts).use("Fallen Legion")


def test_the_candle_raises_no_fallen_adventurer():
    crypt = Crypt()
    crypt.state.adventurers = {
        name: Adventurer(name=name, tier=1, slashes=slashes)
        for name, slashes in [("dead", 4), ("hurt", 3)]
    }
    crypt.reach_conquest(1)
    assert [each.tier for each in crypt.state.adventurers.values()] == [1, 2]


def test_a_second_mind_is_drained_for_the_same_die():
    crypt = Crypt("Abomination", "Mind Drain")
    crypt.use("Mind Drain")
    assert "uses Mind Drain" in crypt.use("Mind Drain").title
    assert crypt.sheet.banked == ["Mind Drain"]


def test_the_fallen_legion_leaves_room_for_a_summoned_pack():
    crypt = Crypt("Revenant", advancements=1)
    crypt.do(advancement.advance, crypt.mort, "Fallen Legion")
    crypt.do(minions.muster, crypt.mort, "Choir")
    assert [pack.name for pack in crypt.sheet.standing] == ["Fallen Legion", "Choir"]


def test_the_rift_can_be_opened_once_the_raid_has_begun_but_only_once():
    crypt = Crypt()
    crypt.gain("Chaos Rift")
    crypt.do(raids.launch, "horror", "strike", as_zombies=True)
    crypt.use("Chaos Rift", "Voracious")
    with pytest.raises(Refusal, match="has lent Voracious"):
        crypt.use("Chaos Rift", "Endless Wave")


def test_a_masterminds_kill_upgrades_only_a_new_host():
    crypt = Crypt("Hivemind")
    crypt.do(hivemind.mastermind, crypt.mort, "Knight", [], 1, ["smash"], None)
    with pytest.raises(Refusal, match="only the new host"):
        crypt.do(hivemind.take, crypt.mort, "Knight", [], "oozing", None)
    crypt.do(hivemind.take, crypt.mort, "Page", [], "oozing", None)
    assert ([p.upgrades for p in crypt.sheet.packs], crypt.sheet.stress) == ([[], ["oozing"]], 0)


def test_a_linked_die_is_handed_on_at_once_or_not_at_all():
    crypt = Crypt("Abomination", "Dark Link")
    ally = crypt.add("Ally")
    crypt.use("Dark Link", "Ally")
    crypt.roll("smash", 6, 1, 1, who=ally)
    for who in (ally, crypt.mort):
        assert crypt.roll("smash", 6, 1, who=who).throws[0].sources == {"Smash": 2}


def test_a_frenzy_goes_on_by_itself_and_costs_no_more():
    crypt = Crypt("Reaver")
    crypt.roll("smash", 6, 1, 1, using=["Frenzy"])
    crypt.roll("horrify", 6, 1, 1)
    crypt.roll("smash", 4, 1, 1, using=["Frenzy"])
    assert crypt.roll("smash", 6, 1).throws[0].sources == {"Smash": 2}
    assert crypt.sheet.stress == 1
