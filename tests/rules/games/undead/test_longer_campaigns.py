"""Layered Candles, their themes and discovery raids."""

import pytest

from rules.core.refusal import Refusal
from rules.games.undead.conquest import raids
from rules.games.undead.game import UNDEAD_AWAKENING
from rules.games.undead.model.book import BOOK
from rules.games.undead.world import candle
from tests.support.games.undead import Crypt
from tests.support.meaning import mentions


@pytest.mark.parametrize(
    ("candles", "rots"), [("6+4+2", [1, 1, 2, 2, 3, 4]), ("8+6+4", [1, 1, 1, 2, 2, 2, 3, 3, 4])]
)
def test_rot_comes_as_each_candle_goes_out(candles, rots):
    crypt = Crypt(house_rules={"candle": candles})
    for rot in rots:
        assert not crypt.conquest.burnt_out
        crypt.reach_conquest(1)
        assert crypt.sheet.rot == rot
        crypt.end_conquest()
    assert crypt.conquest.burnt_out


def test_the_raid_after_a_candle_goes_out_is_harder():
    crypt = Crypt(house_rules={"candle": "6+4+2"})
    crypt.conquest.candle = 5
    crypt.reach_conquest(6)
    crypt.end_conquest()
    before = len(crypt.conquest.corruption.defenses)
    told, _ = crypt.do(raids.launch, "corruption", "strike", dice=[4])
    assert told.throws[0].sources == {"Corruption": 2, "higher stakes": -1}
    assert (len(crypt.conquest.corruption.defenses), crypt.conquest.hardened) == (before + 1, False)


@pytest.mark.parametrize("theme", BOOK.candles)
def test_a_theme_names_the_candle_and_counts_up_or_down(theme):
    crypt, look = Crypt(house_rules={"theme": theme}), BOOK.candles[theme]
    crypt.reach_conquest(1)
    face = candle.face(crypt.state)
    assert mentions(face, look.name, 4 if theme in ("countdown", "orb") else 2, 6)
    assert (face.count(look.spent), face.count(look.left), crypt.sheet.rot) == (2, 4, 2)


def test_advancement_is_earned_in_a_discovery_raid_which_can_be_tried_again():
    crypt = Crypt(house_rules={"advancement": "discovery"})
    with pytest.raises(Refusal, match="No discovery raid"):
        crypt.do(raids.discover, "A name")
    crypt.reach_conquest(1)
    crypt.end_conquest()
    for won in (False, True):
        assert (crypt.sheet.rot, crypt.sheet.advancements) == (2, 0)
        crypt.do(raids.discover, "A name")
        crypt.do(raids.finish, won=won)
    late = crypt.add("Late")
    UNDEAD_AWAKENING.react(crypt.play())
    assert (crypt.sheet.advancements, late.sheet.advancements) == (1, 1)
    conquest = crypt.conquest
    assert (conquest.phase, conquest.candle, conquest.discoveries) == ("planning", 2, [])
