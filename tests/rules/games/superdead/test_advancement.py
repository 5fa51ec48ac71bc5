import pytest

from rules.core.refusal import Barred, Refusal
from rules.games.superdead.heroes.advancement import improve
from tests.support.play import Game


@pytest.mark.parametrize(
    ("xp", "level"), [(0, 1), (299, 1), (300, 2), (1499, 4), (1500, 5), (99999, 16)]
)
def test_levels_come_at_running_totals(xp, level):
    assert Game(xp=xp).sheet.earned_level == level


@pytest.mark.parametrize(
    ("pick", "answers", "field", "expected"),
    [
        ("power", ["Flight"], "ranks", [3, 1, 2]),
        ("powers", ["Flight", "Fire"], "ranks", [3, 1, 1, 1]),
        ("rank", ["Blink"], "ranks", [3, 2]),
        ("skill", ["science"], "skills", ["science"]),
        ("trait", ["Calm"], "traits", ["Calm"]),
        ("stunt", ["Zap"], "stunts", ["Zap"]),
        ("flaw", ["Lazy"], "flaws", []),
        ("calm", [], "strain", (0, False)),
        ("bond", ["Doc", "Old friends"], "bonds", ["Doc"]),
    ],
)
def test_the_nine_improvements(pick, answers, field, expected):
    game = Game(xp=300, stress=6, cracked=True, flaws=["Lazy"], stunts_tried=["Zap"])
    game.do(improve, game.hero, pick, 2, answers)
    sheet = game.sheet
    read = {
        **dict(sheet),
        "ranks": game.ranks(),
        "strain": (sheet.stress, sheet.cracked),
        "bonds": [bond.name for bond in sheet.bonds],
    }
    assert (sheet.level, read[field]) == (2, expected)


def test_an_improvement_is_barred_for_two_levels_whichever_power_it_touched():
    game = Game(xp=1500)
    game.do(improve, game.hero, "rank", 2, ["Lightning"])
    for level, other in [(3, "trait"), (4, "power")]:
        with pytest.raises(Barred, match="at level 5"):
            game.do(improve, game.hero, "rank", level, ["Blink"])
        game.do(improve, game.hero, other, level, ["Flight"])
    game.do(improve, game.hero, "rank", 5, ["Blink"])
    assert game.ranks() == [4, 2, 2]


def test_only_a_stunt_from_the_level_just_finished_can_be_learned():
    game = Game(xp=600, stunts_tried=["Zap"])
    game.do(improve, game.hero, "calm", 2)
    with pytest.raises(Refusal, match="no stunt was tried"):
        game.do(improve, game.hero, "stunt", 3, ["Zap"])


def test_a_level_must_be_earned_and_is_taken_once():
    game = Game(xp=600)
    game.do(improve, game.hero, "calm", 2)
    with pytest.raises(Refusal, match="has been taken"):
        game.do(improve, game.hero, "trait", 2, ["Calm"])
    game.do(improve, game.hero, "trait", 3, ["Calm"])
    with pytest.raises(Refusal, match="takes 900"):
        game.do(improve, game.hero, "power", 4, ["Fire"])
