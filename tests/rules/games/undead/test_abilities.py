from collections import Counter

import pytest

from rules.core.refusal import Barred, Refusal
from rules.games.undead.conquest import raids
from rules.games.undead.heroes import advancement, compels, death, hivemind, minions, vitals
from rules.games.undead.model.book import ABILITIES, CALLINGS, DOMAINS, TWISTS, USES
from rules.games.undead.model.sheet import Pack
from rules.games.undead.rolls import throws
from rules.games.undead.rolls.effects import EFFECTS
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import domains
from tests.support.games.undead import Crypt


def rats(**more):
    return [Pack(name="Rats", dots={"horrify": 2, "smash": 1}, **more)]


def test_each_calling_has_eight_abilities_and_each_domain_five():
    counts = Counter(ability.source for ability in ABILITIES.values())
    assert [counts[each] for each in (*CALLINGS[:-1], *DOMAINS)] == [8] * 6 + [5] * 3


def test_the_data_names_only_what_exists():
    assert {use.effect for use in USES.values()} == {None, *EFFECTS}
    earned = {n for t in TWISTS.values() for n in (*t.unless_failed, *t.success, *t.critical)}
    banked = {twist.name for twist in TWISTS.values() if twist.banked}
    known = {"essence", "refund", "relief", "pick", "loan", "revive", *DOMAINS}
    assert earned | {use.banks for use in USES.values() if use.banks} <= banked | known


@pytest.mark.parametrize(
    ("ability", "action", "using"),
    [
        ("Jump Scare", "smash", ["Jump Scare", "Go hard"]),
        ("Smell Fear", "tinker", ["Smell Fear"]),
        ("Nightmarish", "horrify", ["Nightmarish"]),
        ("Wrecking Ball", "smash", ["Wrecking Ball"]),
        ("Menace", "horrify", ["Menace", "Go hard"]),
    ],
)
def test_a_toggle_adds_its_die(ability, action, using):
    told = Crypt("Lurker", ability).roll(action, 4, 4, 4, using=using)
    assert told.throws[0].sources[ability] == 1


def test_frenzy_cannot_be_resisted_and_lasts_while_it_succeeds():
    crypt = Crypt("Reaver")
    crypt.roll("smash", 6, 6, 1, using=["Frenzy"])
    assert (crypt.sheet.stress, crypt.sheet.essence) == (1, 2)
    [offer] = crypt.roll("smash", 4, 1, 1).offers
    assert offer.step == "harm"
    assert (crypt.sheet.stress, crypt.sheet.banked) == (1, [])


@pytest.mark.parametrize(("face", "essence"), [(6, 1), (5, 0)])
def test_a_predator_gets_its_essence_back(face, essence):
    crypt = Crypt("Lurker")
    crypt.roll("smash", face, 1, 1, using=["Predator", "Essence"])
    assert crypt.sheet.essence == essence


def test_a_follow_up_die_is_applied_by_itself_or_lapses():
    crypt = Crypt("Lich", "Reaping Strike")
    crypt.roll("smash", 6, 1, using=["Reaping Strike"])
    assert "Reaped" in crypt.roll("invoke", 1, 1, 1, kind="spell").throws[0].sources
    crypt.roll("smash", 6, 1, using=["Reaping Strike"])
    crypt.roll("smash", 1, 1)
    assert crypt.sheet.banked == []


def test_a_dark_link_passes_from_ally_to_ally():
    crypt = Crypt("Abomination", "Dark Link")
    ally = crypt.add("Ally")
    crypt.use("Dark Link", "Ally")
    crypt.roll("smash", 6, 1, 1, who=ally)
    crypt.roll("smash", 1, 1, 1, using=["Link passed on"])
    assert (crypt.sheet.essence, ally.sheet.banked) == (0, [])


def test_mutation_grows_past_full_essence_and_buys_changes():
    crypt = Crypt("Abomination")
    for _ in range(5):
        vitals.gain_essence(crypt.mort)
    crypt.use("Mutation: swap", "smash, scan")
    crypt.use("Mutation: ability", "Venom")
    assert (crypt.sheet.dots["scan"], crypt.sheet.dots["smash"]) == (2, 0)
    assert "Venom" in crypt.sheet.known
    with pytest.raises(Barred, match="has 0"):
        crypt.use("Mutation: weapon")
    crypt.reach_conquest()
    assert "Venom" not in crypt.sheet.known


def test_a_trophy_is_found_for_stress_and_sacrificed_for_a_die():
    crypt = Crypt("Defiler")
    crypt.use("Collector", "A bishop's hand")
    crypt.roll("tinker", 4, 1, 1, using=["Minions from a trophy", "Sacrifice a trophy"])
    assert (crypt.sheet.stress, crypt.sheet.trophies, crypt.sheet.picks) == (1, [], 1)


def test_doom_buys_rituals():
    crypt = Crypt("Revenant")
    crypt.use("Harbinger: mark")
    crypt.roll("smash", 6, 1, 1, using=["Marked for doom"])
    crypt.use("Harbinger: target down")
    with pytest.raises(Barred, match="2 doom"):
        crypt.use("Harbinger: ritual", "2")
    crypt.use("Harbinger: ritual", "1")
    assert (crypt.sheet.stress, crypt.sheet.doom) == (1, 0)


def test_a_vengeful_demise_needs_no_essence_and_empowers_once():
    crypt = Crypt("Revenant", "Vengeful Demise", essence=0)
    crypt.do(death.harm, crypt.mort, "destroyed")
    crypt.roll("smash", 1, 1, 1, kind="knell", using=["Vengeful Demise"])
    crypt.use("Vengeful Demise", "horde")
    assert crypt.conquest.horde.empowered
    with pytest.raises(Barred, match="works once"):
        crypt.use("Vengeful Demise", "horror")


def test_resurgence_and_sever_make_use_of_shock():
    crypt = Crypt("Reaver", "Resurgence", "Sever", dots={"command": 2, "smash": 2})
    crypt.do(death.harm, crypt.mort, "exposed")
    crypt.use("Sever", "muscles")
    crypt.roll("skulk", 4, 4, pack="Severed")
    crypt.roll("smash", 4)
    crypt.roll("smash", 4, 4, 4)
    assert (crypt.sheet.essence, crypt.sheet.stress) == (2, 1)


def test_a_defense_is_spent_until_recovery():
    crypt = Crypt("Reaver", "Wrecking Ball")
    crypt.use("Defense")
    with pytest.raises(Refusal, match="no unspent defense"):
        crypt.use("Defense", "collapses")
    vitals.recover(crypt.mort)
    assert "collapses" in crypt.use("Defense").notes[0]


def test_minions_roll_their_own_dice_with_their_masters_help():
    crypt = Crypt("Lich", "Behold Undeath", "Command Undead", packs=rats(morale=True))
    crypt.roll("horrify", 6, 6, 1, 1, 1, pack="Rats", using=["Morale", "Command Undead: stress"])
    crypt.do(minions.muster, crypt.mort, "Rats", upgrade="adept")
    crypt.roll("invoke", 4, 4, kind="spell", tier=2, pack="Rats")
    [pack] = crypt.sheet.packs
    assert (pack.morale, pack.loaned, pack.spent, crypt.sheet.stress) == (
        False,
        "adept",
        ["adept"],
        1,
    )


@pytest.mark.parametrize(("upgrades", "left"), [([], 0), (["expendable"], 1)])
def test_minions_are_exposed_and_then_destroyed(upgrades, left):
    crypt = Crypt(packs=rats(upgrades=upgrades))
    crypt.do(death.harm, crypt.mort, "exposed", "Rats")
    crypt.roll("horrify", 4, pack="Rats")
    crypt.do(death.harm, crypt.mort, "exposed", "Rats")
    vitals.recover(crypt.mort)
    assert len(crypt.sheet.standing) == left


def test_a_foul_harvest_feeds_the_lich_and_fodder_can_rise_again():
    crypt = Crypt("Lich", "Foul Harvest", "Fodder", packs=rats())
    crypt.use("Foul Harvest", "destroyed")
    crypt.roll("smash", 6, pack="Rats")
    assert (crypt.sheet.essence, crypt.sheet.packs[0].condition) == (2, "whole")


def test_summoning_picks_buy_a_pack_and_its_upgrades():
    crypt = Crypt(picks=3)
    crypt.do(minions.muster, crypt.mort, "Rats", ["scan"], "versatile")
    assert sorted(crypt.sheet.packs[0].dots.values()) == [1, 1, 1, 1, 2, 2]
    with pytest.raises(Barred, match="no other upgrade"):
        crypt.do(minions.muster, crypt.mort, "Rats", upgrade="expendable")
    crypt.do(minions.muster, crypt.mort, "Rats", morale=True)
    with pytest.raises(Barred, match="has 0"):
        crypt.do(minions.muster, crypt.mort, "Rats", upgrade="oozing")


def test_the_fallen_legion_mixes_upgrades_and_answers_a_call():
    crypt = Crypt("Revenant", advancements=1)
    crypt.do(advancement.advance, crypt.mort, "Fallen Legion")
    crypt.do(minions.muster, crypt.mort, "Fallen Legion", upgrade="equipped")
    crypt.do(death.harm, crypt.mort, "destroyed", "Legion")
    crypt.use("Fallen Legion")
    assert crypt.sheet.standing[0].upgrades == ["companion", "expendable", "equipped"]


def test_a_hivemind_goes_through_its_three_forms():
    crypt = Crypt("Hivemind")
    crypt.do(hivemind.spawn, crypt.mort, "Baker", ["smash"])
    crypt.do(hivemind.take, crypt.mort, "Guard", [], "equipped", None)
    crypt.do(hivemind.mastermind, crypt.mort, "Paladin", [], 2, ["scan", "essence"], None)
    assert (crypt.sheet.stress, crypt.sheet.essence, crypt.sheet.form) == (2, 2, "mastermind")
    crypt.roll("scan", 4, 4, 4, pack="Paladin")
    with pytest.raises(Refusal, match="3 hosts at most"):
        crypt.do(hivemind.take, crypt.mort, "Cook", [], None, None)
    crypt.do(hivemind.rampage, crypt.mort)
    crypt.roll("smash", 6, 6, 4, 3, 2, 1)
    assert crypt.sheet.rampage == 4
    crypt.roll("smash", 1, 2, 3, 3)
    assert (crypt.sheet.form, crypt.sheet.packs) == ("sinister", [])
    crypt.do(death.harm, crypt.mort, "destroyed")
    assert crypt.sheet.fate == "awake"


def test_overwatch_helps_the_first_ally_to_act():
    crypt = Crypt("Defiler", "Overwatch")
    ally = crypt.add("Ally")
    crypt.do(raids.launch, "horror", "strike", dice=[4])
    pools = [(crypt.mort, 2), (ally, 3), (ally, 2)]
    told = [crypt.roll("smash", *[4] * size, who=who) for who, size in pools]
    assert ["Overwatch" in each.throws[0].sources for each in told] == [False, True, False]


@pytest.mark.parametrize(
    ("ability", "impulse", "domain"),
    [("Voracious", "hunger", "horde"), ("The Stories Were True!", "torment", "horror")],
)
def test_a_critical_compel_empowers_a_domain(ability, impulse, domain):
    crypt = Crypt()
    crypt.gain(ability)
    crypt.do(compels.compel, crypt.mort, impulse, None)
    crypt.roll("smash", 6, 6, 1, using=[ability])
    assert crypt.conquest.front(domain).empowered


def test_an_endless_wave_empowers_the_horde_whose_mutation_helps_horror():
    crypt = Crypt()
    crypt.gain("Endless Wave")
    crypt.gain("Adaptive Mutation")
    assert crypt.use("Army of the Dead", dice=[2, 6]).throws[0].result == "success"
    crypt.use("Adaptive Mutation", "horror")
    assert crypt.do(domains.roll, "horror", dice=[1, 4])[0].result == "mixed"


def test_a_pit_adds_a_die_and_makes_expendable_free():
    crypt = Crypt()
    crypt.gain("Spawning Pit")
    crypt.do(raids.launch, "horror", "strike", dice=[4])
    crypt.use("Spawning Pit")
    crypt.roll("invoke", 4, 1, 1, using=["Spawning Pit"])
    crypt.do(minions.muster, crypt.mort, "Rats", upgrade="expendable")
    assert (crypt.sheet.picks, crypt.sheet.packs[0].upgrades) == (0, ["expendable"])


def test_the_rift_lends_each_ability_once():
    crypt = Crypt()
    crypt.gain("Chaos Rift")
    crypt.use("Chaos Rift", "Voracious")
    assert "Voracious" in crypt.conquest.abilities
    crypt.reach_conquest()
    crypt.end_conquest()
    with pytest.raises(Refusal, match="no domain ability called"):
        crypt.use("Chaos Rift", "Voracious")


def test_essence_burn_trades_shock_for_essence():
    crypt = Crypt()
    crypt.gain("Essence Burn")
    crypt.do(domains.empower, "corruption")
    crypt.use("Essence Burn", "guts")
    assert (crypt.sheet.shock, crypt.sheet.essence) == (["guts"], 2)


@pytest.mark.parametrize(
    ("ability", "kind", "toggle", "said"),
    [
        ("Rending Maw", "action", "Rending Maw", "clamp down"),
        ("Venom", "action", "Venom", "paralysis"),
        ("Horror in the Dark", "action", "Horror in the Dark", "overhear a secret"),
        ("Horror in the Dark", "resist", "Horror in the Dark", "overhear a secret"),
        ("Lead from the Front", "action", "Lead from the Front", "Set a fact"),
        ("Skitter", "resist", "Skitter", "vanish into cover"),
        ("Ancient Bulwark", "resist", "Ancient Bulwark", "their weapon breaks"),
        ("Dark Warding", "resist", "Dark Warding: learn", "a secret of the caster's"),
        ("Dark Warding", "resist", "Dark Warding: reflect", "rebounds"),
    ],
)
@pytest.mark.parametrize(("face", "earned"), [(6, True), (5, False), (3, False)])
def test_only_a_success_earns_an_abilitys_pick(ability, kind, toggle, said, face, earned):
    told = Crypt("Lurker", ability).roll("smash", face, 1, kind=kind, using=[toggle])
    assert any(said in note for note in told.notes) is earned


@pytest.mark.parametrize(
    ("ability", "use", "choice", "stress"),
    [
        ("Mimicry", "Mimicry", None, 1),
        ("Gut Chamber", "Gut Chamber", None, 0),
        ("Spore Bearer", "Spore Bearer", "visions", 0),
        ("Midnight Snack", "Midnight Snack", "no body", 0),
        ("Scourge", "Scourge", None, 0),
        ("Siege Weapon", "Siege Weapon", "range", 0),
        ("Siege Weapon", "Siege Weapon: a second pick", "scatter", 1),
        ("Nemesis", "Nemesis", None, 1),
        ("Unholy Weapon", "Unholy Weapon", None, 1),
    ],
)
def test_an_ability_of_the_story_is_paid_for_and_leaves_a_mark(ability, use, choice, stress):
    crypt = Crypt("Lurker", ability)
    if choice:
        with pytest.raises(Refusal, match="needs a choice"):
            crypt.use(use)
    told = crypt.use(use, choice)
    assert (told.title, crypt.sheet.stress) == (f"Mort uses {use}", stress)
    assert ABILITIES[ability].summary in told.notes
    assert [mark.detail for mark in crypt.sheet.marks] == [choice or ""]
    with pytest.raises(Refusal, match="no ability to use"):
        Crypt("Hivemind").use(use, choice)


@pytest.mark.parametrize(
    ("use", "dice"),
    [("Compulsion", []), ("Compulsion: a strong will", [4]), ("Throne of Madness", [])],
)
def test_some_abilities_cost_a_stress_and_work_only_in_a_raid(use, dice):
    crypt = Crypt("Revenant", "Throne of Madness")
    with pytest.raises(Refusal, match="can't be done now"):
        crypt.use(use)
    crypt.do(raids.launch, "horror", "strike", dice=[4])
    assert (len(crypt.use(use, dice=dice).throws), crypt.sheet.stress) == (len(dice), 1)


@pytest.mark.parametrize(
    ("ability", "stress", "shared"), [("Infuse", 1, False), ("Mind Drain", 0, True)]
)
def test_a_banked_die_is_used_once_by_whoever_may(ability, stress, shared):
    crypt = Crypt("Abomination", ability)
    ally = crypt.add("Ally")
    crypt.use(ability)
    assert (ability in throws.toggles(crypt.play(), ally, Attempt("smash"))) is shared
    crypt.roll("smash", 6, 1, 1, using=[ability], who=ally if shared else None)
    assert (crypt.sheet.stress, crypt.sheet.banked) == (stress, [])


def test_an_opening_from_the_front_is_for_any_ally():
    crypt = Crypt("Reaver", "Lead from the Front")
    crypt.roll("smash", 6, 1, using=["Lead from the Front"])
    told = crypt.roll("smash", 4, 1, 1, using=["An opening"], who=crypt.add("Ally"))
    assert (told.throws[0].sources["An opening"], crypt.sheet.banked) == (1, [])


def test_fetid_bile_adds_a_die_to_the_next_horrify():
    crypt = Crypt("Defiler", "Fetid Bile")
    crypt.roll("tinker", 6, 1, using=["Fetid Bile"])
    assert crypt.roll("horrify", 4, 1, 1).throws[0].sources["Reeking"] == 1


def test_overgrowth_makes_room_and_supply_runs_out():
    crypt = Crypt("Abomination", "Overgrowth")
    assert (crypt.sheet.max_gear, crypt.sheet.max_defenses) == (6, 2)
    assert [crypt.use("Supply").notes[-1] for _ in range(3)] == [
        f"Supply left: {n}." for n in (2, 1, 0)
    ]
    with pytest.raises(Barred, match="no supply left"):
        crypt.use("Supply")


@pytest.mark.parametrize(("face", "essence"), [(6, 2), (5, 1)])
def test_grand_corruption_casts_for_no_stress(face, essence):
    crypt = Crypt("Lich", "Grand Corruption")
    crypt.roll("invoke", face, kind="spell", tier=2, using=["Grand Corruption"])
    assert (crypt.sheet.stress, crypt.sheet.essence) == (0, essence)


def test_a_lich_pays_for_dice_in_essence_and_in_minions():
    crypt = Crypt("Lich", "Command Undead", packs=rats())
    crypt.roll("smash", 4, 1, pack="Rats", using=["Command Undead: essence"])
    crypt.roll("invoke", 4, 1, 1, kind="spell", using=["Vessel: sacrifice"])
    assert (crypt.sheet.essence, crypt.sheet.standing) == (0, [])


def test_a_scourges_knell_has_scale():
    crypt = Crypt("Reaver", "Scourge")
    crypt.do(death.harm, crypt.mort, "destroyed")
    assert "Scourge: It has scale." in crypt.roll("smash", 1, 1, 1, kind="knell").notes


def test_ravenous_minions_recover_by_feeding():
    crypt = Crypt(packs=rats(upgrades=["ravenous"], condition="exposed"))
    crypt.use("Ravenous minions")
    assert crypt.sheet.packs[0].condition == "whole"


@pytest.mark.parametrize(
    ("gift", "roll"), [("item", {"using": ["Altar: item"]}), ("resistance", {"kind": "resist"})]
)
def test_the_altar_banks_a_die(gift, roll):
    crypt = Crypt(gifts=["altar"])
    crypt.gain("Corrupt Altar")
    crypt.use("Corrupt Altar", gift)
    assert crypt.roll("smash", 4, 1, 1, **roll).throws[0].sources[f"Altar: {gift}"] == 1


@pytest.mark.parametrize(("face", "here"), [(6, True), (5, False)])
def test_the_tormented_landscape_awaits_a_successful_engagement(face, here):
    told, _ = Crypt().do(raids.launch, "horror", "strike", dice=[face])
    assert ("Tormented Landscape is here, at tier 2." in told.notes) is here


def test_a_move_replaces_the_menageries_slain_monster():
    crypt = Crypt()
    crypt.gain("Vile Menagerie")
    crypt.use("Vile Menagerie: it is slain")
    crypt.reach_conquest()
    assert crypt.conquest.beast == "slain"
    crypt.move("beast")
    assert crypt.conquest.beast == "roaming"
