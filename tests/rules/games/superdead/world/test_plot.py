import pytest

from rules.core.refusal import Refusal
from rules.games.superdead.model.clock import START
from rules.games.superdead.world import plot, time_passing
from tests.support.play import GM, Game


def moves(game, until):
    events = game.do(time_passing.skip, until, by=GM)
    return [event.text for event in events if isinstance(event, plot.VillainMoved)]


def test_plot_points_fill_the_books_arc():
    game = Game()
    sessions = [game.do(plot.add_point, "x", None, by=GM)[0].entry.session for _ in range(7)]
    assert sessions == [1, 4, 5, 9, 13, 14, 15]
    with pytest.raises(Refusal, match="Give this one a session"):
        game.do(plot.add_point, "x", None, by=GM)


def test_each_move_comes_once_in_order_unless_foiled():
    game = Game()
    for text, after in [("dam", 90), ("bridge", 60), ("mayor", 70), ("zoo", 30)]:
        game.do(plot.add_to_timeline, text, START + after, by=GM)
    game.do(plot.change, "mayor", done=True, by=GM)
    assert moves(game, START + 29) == []
    assert moves(game, START + 30) == ["zoo"]
    assert [due.detail for due in game.do(time_passing.falling_due, START + 99)] == [
        "bridge",
        "dam",
    ]
    assert moves(game, START + 99) == ["bridge", "dam"]
    assert moves(game, START + 999) == []


def test_open_hooks_are_those_known_and_not_followed_up():
    game = Game()
    for kind, text, known in [
        ("hook", "smoke", True),
        ("hook", "radio", False),
        ("hook", "dog", True),
        ("clue", "badge", True),
    ]:
        game.do(plot.add_lead, kind, text, known=known, by=GM)
    game.do(plot.change, "dog", done=True, by=GM)
    assert game.state.open_hooks() == ["smoke"]
    game.do(plot.reveal, "radio", by=GM)
    assert game.state.open_hooks() == ["smoke", "radio"]


def test_a_drawn_clue_is_one_still_unfound():
    game = Game()
    for text in ["badge", "map", "tooth"]:
        game.do(plot.add_lead, "clue", text, by=GM)
    game.do(plot.reveal, "badge", by=GM)
    assert game.do(plot.draw_clue, dice=[1], by=GM)[0].entry.text == "map"
