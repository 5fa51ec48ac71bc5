from functools import partial

import pytest

from rules.core.refusal import Barred, Refusal
from rules.games.undead.conquest import cycle, moves, raids
from rules.games.undead.game import UNDEAD_AWAKENING
from rules.games.undead.heroes import compels, death
from rules.games.undead.model.sandboxes import TABLES
from rules.games.undead.rolls import rolls, teamwork, zombies
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import board, clocks, domains, factions
from tests.support.games.undead import Crypt


def secrets(crypt):
    return sum(d.secret for front in crypt.conquest.fronts.values() for d in front.defenses)


@pytest.mark.parametrize(
    ("dice", "candle", "hidden", "threats", "essence", "slots"),
    [([1], 2, 5, 1, 1, 1), ([4], 1, 4, 0, 1, 1), ([6], 1, 3, 0, 2, 2), ([6, 6], 0, 3, 0, 2, 2)],
)
def test_the_aftermath(dice, candle, hidden, threats, essence, slots):
    crypt = Crypt()
    crypt.reach_conquest(*dice)
    conquest = crypt.conquest
    assert (conquest.candle, secrets(crypt), len(conquest.threats_owed)) == (
        candle,
        hidden,
        threats,
    )
    assert (crypt.sheet.essence, len(board.slots(crypt.play(), crypt.mort))) == (essence, slots)


@pytest.mark.parametrize(
    ("dice", "threatened", "defenses", "boons"),
    [([1, 1], True, 2, 0), ([4, 1], False, 3, 0), ([6, 1], False, 2, 0), ([6, 6], False, 2, 1)],
)
def test_a_domain_is_rolled_once(dice, threatened, defenses, boons):
    crypt = Crypt()
    crypt.reach_conquest()
    crypt.do(cycle.roll_domain, "corruption", dice=dice)
    front = crypt.conquest.corruption
    assert (bool(front.threat), len(front.defenses)) == (threatened, defenses)
    assert (crypt.conquest.boons, front.breached) == (boons, 6 in dice)
    with pytest.raises(Refusal, match="has been rolled"):
        crypt.move("sow")


@pytest.mark.parametrize(("move", "domain"), [("surge", "horde"), ("meddle", "horror")])
@pytest.mark.parametrize(
    ("face", "empowered", "stress"), [(6, True, 0), (4, False, 0), (1, False, 1)]
)
def test_leading_a_domain_and_what_it_costs_after_recovery(move, domain, face, empowered, stress):
    crypt = Crypt(stress=4)
    crypt.reach_conquest()
    crypt.move(move, face, 1)
    crypt.end_conquest()
    assert crypt.conquest.front(domain).empowered == empowered
    assert (crypt.sheet.stress, len(crypt.sheet.shock)) == (stress, stress)


def test_a_player_chooses_how_to_pay_and_where_the_shock_lands():
    crypt = Crypt()
    crypt.reach_conquest()
    crypt.move("surge", 1, 1)
    crypt.do(compels.pay_in_essence, crypt.mort)
    crypt.do(compels.brace, crypt.mort, "guts")
    crypt.end_conquest()
    assert (crypt.sheet.stress, crypt.sheet.essence, crypt.sheet.shock) == (0, 1, ["guts"])


def test_a_second_threat_is_an_assault_with_no_recovery_and_no_choice():
    crypt = Crypt(stress=3)
    crypt.reach_conquest()
    crypt.do(domains.threaten, "corruption")
    crypt.move("sow", 1)
    crypt.end_conquest()
    assert crypt.sheet.stress == 4
    with pytest.raises(Barred, match="assaulting corruption"):
        crypt.do(raids.launch, "horde", "strike")
    crypt.do(raids.launch, "corruption", "strike", dice=[4])
    crypt.do(raids.finish, won=True)
    assert (crypt.conquest.assault, crypt.conquest.corruption.threat) == (None, None)


@pytest.mark.parametrize(("face", "ticks", "noticed"), [(1, 1, True), (4, 1, False), (6, 2, False)])
def test_incant(face, ticks, noticed):
    crypt = Crypt()
    crypt.gain("Corrupt Altar")
    crypt.reach_conquest()
    crypt.do(clocks.change, "Long night", tier=3)
    crypt.move("incant", face, 1)
    assert [clock.ticks for clock in crypt.state.clocks.values()] == [ticks]
    crypt.do(domains.threaten, "horde")
    assert crypt.conquest.horde.threat.tier == 1 + noticed
    crypt.use("Corrupt Altar", "mercy")
    assert crypt.roll("smash", 1, 1).throws[0].result == "mixed"


@pytest.mark.parametrize(("face", "picks", "slots"), [(1, 1, 1), (4, 1, 1), (6, 2, 2)])
def test_summon_and_rise(face, picks, slots):
    crypt = Crypt("Lich", "Rise!")
    crypt.reach_conquest(4)
    crypt.move("summon", face, 1)
    assert (crypt.sheet.picks, crypt.sheet.flaw_owed) == (picks, face == 1)
    assert len(board.slots(crypt.play(), crypt.mort)) == slots


def test_extra_moves_serve_only_their_purpose():
    crypt = Crypt("Abomination", "Essence Charge", "Devious Intent", essence=0)
    crypt.reach_conquest(4)
    crypt.move("summon", 4, 4)
    with pytest.raises(Barred, match="no move left"):
        crypt.move("summon")
    crypt.move("charge", 1)
    crypt.move("sabotage", choice=crypt.conquest.horde.defenses[0].name)
    assert (crypt.sheet.essence, crypt.sheet.cost_owed) == (1, 1)
    assert crypt.conquest.horde.defenses[0].confronted


def test_the_strict_house_rule_empowers_one_domain_a_phase():
    crypt = Crypt(house_rules={"empowering": "one_domain"})
    crypt.reach_conquest()
    crypt.move("surge", 6, 1)
    with pytest.raises(Barred, match="one domain"):
        crypt.move("meddle")


def test_a_ritual_needs_a_raid_and_its_requirement_and_then_raises_the_dead():
    crypt = Crypt()
    ally = crypt.add("Ally", essence=0)
    crypt.do(death.harm, crypt.mort, "destroyed")
    crypt.reach_conquest(4)
    with pytest.raises(Refusal, match="is destroyed"):
        crypt.move("summon")
    crypt.move("reflect", 6, choice="ritual")
    for rule, *arguments in [
        (rolls.roll, ally, Attempt("invoke", clock="Raise Mort")),
        (teamwork.team_up, ally, Attempt("invoke", clock="Raise Mort")),
        (moves.make, ally, "incant", "Raise Mort"),
        (clocks.change, "Raise Mort", None, None, 2),
        (partial(clocks.change, met=True), "Raise Mort"),
    ]:
        with pytest.raises(Barred, match="during a raid"):
            crypt.do(rule, *arguments)
    crypt.end_conquest()
    crypt.do(raids.launch, "horror", "strike", dice=[4])
    crypt.roll("invoke", 6, 1, who=ally, clock="Raise Mort")
    assert crypt.sheet.fate == "ritual"
    crypt.do(clocks.change, "Raise Mort", met=True)
    assert (crypt.sheet.fate, crypt.sheet.rot, crypt.sheet.advancements) == ("awake", 2, 1)
    assert (ally.sheet.essence, crypt.state.clocks) == (1, {})


def test_an_abandoned_ritual_lets_the_dead_reflect_again():
    crypt = Crypt()
    crypt.do(death.harm, crypt.mort, "destroyed")
    crypt.reach_conquest()
    crypt.move("reflect", 1, choice="ritual")
    crypt.do(clocks.change, "Raise Mort", remove=True)
    crypt.move("reflect", choice="zombie")
    assert crypt.sheet.fate == "zombie"


def test_the_vault_opens_for_a_good_aftermath_and_for_one_move():
    crypt = Crypt()
    crypt.gain("Ancient Vault")
    crypt.reach_conquest()
    crypt.use("Ancient Vault", "minion")
    crypt.move("vault")
    crypt.use("Ancient Vault", "relic")
    assert crypt.sheet.picks == 2
    with pytest.raises(Barred, match="no move left"):
        crypt.move("vault")


def test_a_slain_monster_is_not_rolled_for_until_a_move_replaces_it():
    crypt = Crypt("Defiler", "Gut Chamber", "Throne of Madness")
    crypt.gain("Vile Menagerie")
    crypt.use("Vile Menagerie")
    crypt.reach_conquest()
    crypt.end_conquest()
    crypt.reach_conquest()
    crypt.move("beast")
    crypt.move("whisper")
    assert "ready" in crypt.move("brew", 6, 1).notes[0]
    crypt.end_conquest(6, 1)
    assert crypt.conquest.beast == "coming"


def test_a_zombies_engagement_grows_until_it_reawakens():
    crypt = Crypt()
    crypt.do(death.harm, crypt.mort, "destroyed")
    crypt.reach_conquest()
    crypt.move("reflect", choice="zombie")
    crypt.end_conquest()
    crypt.do(raids.launch, "horror", "strike", dice=[4])
    for size in (1, 2, 3):
        crypt.do(zombies.emerge, crypt.mort, "skulk", dice=[1] * size)
        crypt.roll("smash", 6 if size == 3 else 1)
    crypt.do(zombies.feed, crypt.mort)
    assert (crypt.sheet.fate, crypt.sheet.rot, crypt.sheet.zombie) == ("awake", 2, None)


def test_a_stand_in_never_awakens():
    crypt = Crypt()
    crypt.do(death.harm, crypt.mort, "destroyed")
    crypt.do(zombies.emerge, crypt.mort, "smash", dice=[6])
    assert [offer.step for offer in crypt.roll("smash", 6, 1).offers] == ["act", "leave"]
    with pytest.raises(Barred, match="stand-in"):
        crypt.do(zombies.feed, crypt.mort)


@pytest.mark.parametrize(
    ("candle", "rots"), [("6", [2, 3, 4]), ("12", [1, 2, 2]), ("none", [1] * 3)]
)
def test_the_candle_rots_everyone_and_late_joiners_catch_up(candle, rots):
    crypt = Crypt(house_rules={"candle": candle})
    for rot in rots:
        crypt.reach_conquest(1)
        assert crypt.sheet.rot == rot
        crypt.end_conquest()
    late = crypt.add("Late")
    UNDEAD_AWAKENING.react(crypt.play())
    assert late.sheet.rot == rots[-1]
    assert late.sheet.advancements == crypt.sheet.advancements == {1: 0, 2: 1, 4: 4}[rots[-1]]


@pytest.mark.parametrize(
    ("rating", "held", "offered"), [(1, 0, 5), (1, 1, 1), (3, 2, 2), (3, 3, 0)]
)
def test_abilities_never_outnumber_the_rating(rating, held, offered):
    crypt = Crypt()
    crypt.conquest.horde.rating = rating
    crypt.conquest.horde.abilities = ["Voracious", "Spawning Pit", "Endless Wave"][:held]
    crypt.do(raids.launch, "horde", "overrun", as_zombies=True)
    assert len(board.powers(crypt.play())) == offered


@pytest.mark.parametrize(("won", "left"), [(True, 1), (False, 2)])
def test_the_horde_overruns_a_defense_which_falls_if_the_raid_is_won(won, left):
    crypt = Crypt()
    crypt.do(raids.launch, "horde", "overrun", dice=[6])
    crypt.do(raids.finish, won=won)
    assert len(crypt.conquest.horde.defenses) == left


def test_the_tables_have_the_books_shapes():
    assert [len({row.text for row in table.rows}) for table in TABLES] == [18, 18, 36, 36]


def test_empowerment_won_and_lost_in_one_move_is_told_once():
    crypt = Crypt()
    crypt.reach_conquest()
    notes = crypt.move("surge", 4, 1).notes
    assert [n for n in notes if "empowered" in n] == ["Horde was empowered for this roll only."]


@pytest.mark.parametrize(("face", "essence"), [(4, 0), (6, 1)])
@pytest.mark.parametrize("fate", ["awake", "destroyed", "ritual", "zombie"])
def test_a_good_aftermath_feeds_every_player(fate, face, essence):
    crypt = Crypt(fate=fate, essence=0)
    crypt.reach_conquest(face)
    assert crypt.sheet.essence == essence


@pytest.mark.parametrize(("won", "left"), [(True, 1), (False, 2)])
def test_any_factions_confronted_defense_falls_with_a_won_raid(won, left):
    crypt = Crypt()
    crypt.do(raids.launch, "horror", "strike", dice=[4])
    crypt.do(factions.change, crypt.conquest.horde.defenses[0].id, "confront")
    crypt.do(raids.finish, won=won)
    assert [each.confronted for each in crypt.conquest.horde.defenses] == [False] * left


def test_sabotage_waits_for_a_raid_on_its_own_faction():
    crypt = Crypt("Lurker", "Devious Intent")
    crypt.reach_conquest()
    crypt.move("sabotage", choice=crypt.conquest.horde.defenses[0].name)
    for domain, left in [("horror", 2), ("horde", 1)]:
        crypt.end_conquest()
        crypt.do(raids.launch, domain, "strike", dice=[4])
        crypt.do(raids.finish, won=True)
        assert len(crypt.conquest.horde.defenses) == left
        crypt.conquest.raid.power_owed = False
        crypt.do(cycle.aftermath, 2, dice=[6, 6])


@pytest.mark.parametrize(("picked", "secret_left"), [(0, True), (1, False), (None, True)])
def test_the_table_picks_the_defense_that_falls_or_else_the_oldest_does(picked, secret_left):
    crypt = Crypt()
    crypt.reach_conquest()
    crypt.do(cycle.roll_domain, "horde", dice=[6])
    if picked is not None:
        key = board.breaches(crypt.play())[picked].key
        crypt.do(factions.pick_breach, key)
        with pytest.raises(Refusal, match="decided already"):
            crypt.do(factions.pick_breach, key)
    crypt.end_conquest()
    assert [each.secret for each in crypt.conquest.horde.defenses] == [secret_left]


@pytest.mark.parametrize(("tier", "size"), [(None, 4), (3, 8)])
def test_incant_begins_a_ritual_when_there_is_none(tier, size):
    crypt = Crypt()
    crypt.reach_conquest()
    with pytest.raises(Refusal, match="give a new name"):
        crypt.move("incant")
    crypt.do(moves.make, crypt.mort, "incant", "Long night", tier=tier, dice=[6, 1])
    assert [(each.ticks, each.size) for each in crypt.state.clocks.values()] == [(2, size)]
