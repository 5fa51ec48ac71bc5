"""Who faces what a roll brings, and each way to answer it."""

import pytest

from rules.core.refusal import Barred
from rules.games.undead.heroes import compels, death, hivemind
from rules.games.undead.model.sheet import Pack
from rules.games.undead.rolls import teamwork
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import clocks
from tests.support.games.undead import Crypt


def rats():
    return [Pack(name="Rats", dots={"smash": 2})]


@pytest.mark.parametrize("ally", ["Ally", "everyone"])
@pytest.mark.parametrize(
    ("face", "stress", "fate"), [(6, 1, "awake"), (4, 2, "awake"), (1, 3, "destroyed")]
)
def test_whoever_resists_for_an_ally_pays_and_the_ally_takes_the_rest(ally, face, stress, fate):
    crypt = Crypt()
    ward = crypt.add("Ally")
    crypt.roll("smash", 1, 1, who=ward, position="deadly")
    crypt.roll("smash", face, 1, kind="resist", ally=ally)
    assert (crypt.sheet.stress, crypt.sheet.fate) == (stress, "awake")
    assert (ward.sheet.stress, ward.sheet.fate, ward.sheet.imperilled) == (0, fate, False)


def test_resisting_death_while_only_an_ally_faces_it_asks_whose_it_is():
    crypt = Crypt()
    crypt.roll("smash", 1, 1, who=crypt.add("Ally"), position="deadly")
    with pytest.raises(Barred, match="Ally who faces death"):
        crypt.roll("smash", kind="resist", against_death=True)


@pytest.mark.parametrize(
    ("face", "position", "shared"),
    [(6, "deadly", None), (4, "dire", False), (1, "default", False), (4, "deadly", True)],
)
def test_a_helper_shares_the_consequence(face, position, shared):
    crypt = Crypt()
    helper = crypt.add("Ally")
    crypt.roll("smash", face, 1, position=position, helper="Ally")
    for sheet in (crypt.sheet, helper.sheet):
        assert (sheet.stumble and sheet.imperilled) is shared


@pytest.mark.parametrize(
    ("best", "effect", "using", "ticks", "imperilled"),
    [
        (6, "default", [], 2, False),
        (6, "weak", [], 1, False),
        (6, "default", ["Go hard"], 3, False),
        (4, "strong", [], 2, False),
        (4, "default", ["Go hard"], 2, True),
        (1, "strong", [], 0, False),
    ],
)
def test_a_team_has_a_position_an_effect_and_a_clock(best, effect, using, ticks, imperilled):
    crypt = Crypt()
    ally = crypt.add("Ally")
    crypt.do(clocks.change, "Gate", 8)
    led = Attempt("smash", position="dire", effect=effect, clock="Gate")
    [card] = crypt.do(teamwork.team_up, crypt.mort, led, dice=[1, 1])
    group = crypt.state.group_rolls[card.group_id]
    crypt.do(teamwork.join, group, ally, Attempt("smash", using=using), dice=[best, 1])
    crypt.do(teamwork.settle, group.id)
    assert [clock.ticks for clock in crypt.state.clocks.values()] == [ticks]
    assert [bool(each.sheet.stumble) for each in (crypt.mort, ally)] == [best < 6] * 2
    assert (crypt.sheet.imperilled, ally.sheet.imperilled) == (False, imperilled)


def test_a_defense_clears_a_deadly_result():
    crypt = Crypt(defenses=["wounds"])
    crypt.roll("smash", 1, 1, position="deadly")
    crypt.use("Defense")
    assert not crypt.sheet.imperilled
    assert crypt.roll("smash", 6, 1).throws[0].succeeded


@pytest.mark.parametrize(
    ("doom", "fate"),
    [
        (lambda crypt: crypt.do(death.harm, crypt.mort, "exposed"), "exposed"),
        (lambda crypt: crypt.do(death.harm, crypt.mort, "destroyed"), "destroyed"),
        (lambda crypt: crypt.roll("smash", 1, 1, position="deadly"), "destroyed"),
        (lambda crypt: crypt.roll("smash", 1, 1, kind="resist", against_death=True), "destroyed"),
    ],
)
@pytest.mark.parametrize("harvested", [True, False])
def test_foul_harvest_is_there_whenever_they_would_be_exposed_or_destroyed(doom, fate, harvested):
    crypt = Crypt("Lich", "Foul Harvest", packs=rats())
    sheet = crypt.sheet
    doom(crypt)
    assert (sheet.fate, sheet.exposed) == ("awake", False)
    if harvested:
        crypt.use("Foul Harvest")
    else:
        crypt.do(death.succumb, crypt.mort)
    own = "exposed" if sheet.exposed else "whole" if sheet.fate == "awake" else sheet.fate
    assert (own, sheet.packs[0].condition) == (("whole", fate) if harvested else (fate, "whole"))
    assert sheet.essence == 1 + (harvested and fate == "destroyed")
    assert (sheet.blow, sheet.imperilled) == (None, False)


@pytest.mark.parametrize(
    ("calling", "spend"),
    [
        ("Abomination", lambda crypt: crypt.use("Mimicry")),
        ("Lich", lambda crypt: crypt.roll("invoke", 6, kind="spell", tier=2)),
        ("Reaver", lambda crypt: crypt.roll("smash", 4, 1, 1, using=["Frenzy"])),
        ("Lich", lambda c: c.roll("smash", 6, 1, 1, pack="Rats", using=["Command Undead: stress"])),
        ("Hivemind", lambda c: c.do(hivemind.spawn, c.mort, f"Host {len(c.sheet.packs)}", [])),
    ],
)
def test_an_outburst_pays_for_one_ability_by_any_road(calling, spend):
    mindless = {"mindless": True, "stress": 6, "compel": "outburst"}
    crypt = Crypt(calling, "Mimicry", "Command Undead", packs=rats(), **mindless)
    spend(crypt)
    with pytest.raises(Barred, match="mindless"):
        spend(crypt)


def test_a_compel_for_everyone_passes_over_those_who_cannot_feel_it():
    crypt = Crypt()
    party = [crypt.mort, crypt.add("Ally"), crypt.add("Dust", fate="destroyed")]
    crypt.do(compels.compel, None, "hunger")
    assert [each.sheet.compel for each in party] == ["hunger", "hunger", None]
