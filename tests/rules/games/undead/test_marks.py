"""What is left in play, and for how long."""

import pytest

from rules.core.refusal import Barred, Refusal
from rules.games.undead.conquest import cycle, raids
from rules.games.undead.heroes import marks, minions
from rules.games.undead.model.book import ABILITIES, USES
from rules.games.undead.model.sheet import MAX_MARKS
from tests.support.games.undead import Crypt


def raiding(*abilities, calling="Lurker", **sheet):
    crypt = Crypt(calling, *abilities, **sheet)
    crypt.do(raids.launch, "horror", "strike", dice=[4])
    return crypt


def lifetime(crypt):
    """Plays on until Mort has no mark left."""
    assert crypt.sheet.marks
    crypt.roll("horrify", 6, 1)
    if not crypt.sheet.marks:
        return "roll"
    crypt.do(raids.finish, won=False)
    if not crypt.sheet.marks:
        return "phase"
    crypt.do(cycle.aftermath, 2, dice=[6, 6])
    crypt.end_conquest()
    crypt.reach_conquest()
    return "kept" if crypt.sheet.marks else "raid"


def test_no_use_of_an_ability_is_only_announced():
    assert [use.name for use in USES.values() if not (use.effect or use.mark or use.banks)] == []


@pytest.mark.parametrize(
    ("use", "choice", "lasts", "on_board"),
    [
        ("Mutation: weapon", "A hook", "phase", False),
        ("Infuse", "The miller", "kept", False),
        ("Mimicry", "A door", "roll", False),
        ("Mind Drain", "The password", "kept", True),
        ("Gut Chamber", "Acid", "phase", True),
        ("Spore Bearer", "visions", "phase", True),
        ("Midnight Snack", "no body", "phase", True),
        ("Scourge", "Tar", "phase", True),
        ("Siege Weapon", "force", "roll", False),
        ("Nemesis", "Aldric", "phase", True),
        ("Throne of Madness", "A lie", "kept", True),
        ("Unholy Weapon", "Frost", "phase", True),
        ("Compulsion", "A guard leaves", "phase", True),
    ],
)
def test_a_use_leaves_its_mark(use, choice, lasts, on_board):
    ability = USES[use].ability
    crypt = raiding(*[ability] * (not ABILITIES[ability].core), calling="Abomination", mutation=1)
    crypt.use(use, choice)
    [mark] = crypt.sheet.marks
    assert (mark.detail, bool(marks.on_board(crypt.play()))) == (choice, on_board)
    assert lifetime(crypt) == lasts


@pytest.mark.parametrize(
    ("ability", "kind", "using", "lasts"),
    [
        ("Rending Maw", "action", ["Rending Maw"], "phase"),
        ("Venom", "action", ["Venom"], "phase"),
        ("Horror in the Dark", "action", ["Horror in the Dark"], "phase"),
        ("Jump Scare", "action", ["Jump Scare", "Go hard"], "phase"),
        ("Lead from the Front", "action", ["Lead from the Front"], "kept"),
        ("Skitter", "resist", ["Skitter"], "roll"),
        ("Ancient Bulwark", "resist", ["Ancient Bulwark"], "phase"),
        ("Dark Warding", "resist", ["Dark Warding: learn"], "kept"),
        ("Dark Warding", "resist", ["Dark Warding: reflect"], "phase"),
    ],
)
def test_a_success_leaves_a_toggles_mark(ability, kind, using, lasts):
    crypt, more = raiding(ability), [1] * len(using)
    crypt.roll("smash", 4, *more, kind=kind, using=using)
    assert crypt.sheet.marks == []
    crypt.roll("tinker", 6, *more, kind=kind, using=using)
    assert lifetime(crypt) == lasts


@pytest.mark.parametrize(
    ("action", "kind", "lasts"), [("invoke", "spell", "phase"), ("tinker", "concoction", "kept")]
)
def test_a_spell_or_a_concoction_that_works_is_marked_and_can_be_described(action, kind, lasts):
    crypt = raiding()
    crypt.roll(action, 1, 1, kind=kind)
    assert crypt.sheet.marks == []
    assert "decide" in [offer.step for offer in crypt.roll(action, 4, 1, kind=kind).offers]
    crypt.use("Fill in a mark", "Green fog")
    assert [mark.label for mark in crypt.sheet.marks] == [f"Tier 1 {kind}: Green fog"]
    assert lifetime(crypt) == lasts


def test_a_concoction_that_is_used_goes_to_the_board_for_the_phase():
    crypt = raiding()
    crypt.roll("tinker", 6, 1, kind="concoction")
    crypt.use("Concoction")
    assert marks.on_board(crypt.play()) == ["Tier 1 concoction (Mort)"]
    assert lifetime(crypt) == "phase"


def test_a_mark_ends_with_its_die():
    crypt = raiding("Mind Drain")
    crypt.use("Mind Drain", "The password")
    crypt.roll("smash", 4, 1, 1, using=["Mind Drain"], who=crypt.add("Ally"))
    assert crypt.sheet.marks == []


def test_a_full_sheet_drops_a_brief_mark_first():
    crypt = raiding()
    crypt.roll("tinker", 6, 1, kind="concoction")
    for _ in range(MAX_MARKS):
        crypt.roll("invoke", 6, 1, kind="spell")
    assert (len(crypt.sheet.marks), len(crypt.sheet.marked("concoction"))) == (MAX_MARKS, 1)


def test_doom_needs_its_target_and_comes_once_for_it():
    crypt = Crypt("Revenant")
    crypt.use("Harbinger: mark", "The abbot")
    crypt.use("Harbinger: target down")
    with pytest.raises(Barred, match="marked target"):
        crypt.use("Harbinger: target down")
    assert (crypt.sheet.doom, crypt.sheet.marks, crypt.sheet.banked) == (1, [], [])


@pytest.mark.parametrize("price", ["spell", "pick"])
def test_a_temporary_pack_has_its_cost(price):
    crypt = raiding(picks=int(price == "pick"))
    if price == "spell":
        crypt.roll("invoke", 4, 1, kind="spell")
    crypt.do(minions.muster, crypt.mort, "Rats", temporary=True)
    assert (crypt.sheet.picks, crypt.sheet.marks) == (0, [])
    with pytest.raises(Refusal, match="has 0"):
        crypt.do(minions.muster, crypt.mort, "Bats", temporary=True)


@pytest.mark.parametrize(
    ("face", "choice", "revealed", "left"),
    [
        (6, "horde", True, []),
        (6, "a fact", False, ["effect"]),
        (4, "horde", True, ["tracked"]),
        (4, "a fact", False, ["effect", "tracked"]),
        (1, "horde", False, ["effect"]),
    ],
)
def test_a_creep_reveals_or_records_until_the_next_raid_is_over(face, choice, revealed, left):
    crypt = Crypt(dots={"skulk": 1})
    crypt.reach_conquest()
    crypt.move("creep", face, choice=choice)
    assert any(each.secret for each in crypt.conquest.horde.defenses) is not revealed
    crypt.end_conquest()
    told, _ = crypt.do(raids.launch, "horror", "strike", dice=[4])
    assert [mark.kind for mark in crypt.sheet.marks] == left
    assert any("Mort's trail" in note for note in told.notes) is ("tracked" in left)
    crypt.do(raids.finish, won=True)
    assert crypt.sheet.marks == []
