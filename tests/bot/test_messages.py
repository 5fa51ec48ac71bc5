from hypothesis import given
from hypothesis import strategies as st

from bot.ui.markdown import escape, unescape
from bot.ui.render import fit


@given(st.lists(st.integers(0, 900), max_size=30))
def test_a_long_card_shrinks_and_keeps_its_ending(lengths):
    lines = ["x" * length for length in lengths]
    fitted = fit(lines, ["the total"], 2000)
    assert len(fitted) <= 2000
    assert fitted.endswith("the total")
    assert fitted == "\n".join([*lines, "the total"]) or "more lines" in fitted


@given(st.text("ab*_`<@#\\[]()|~> "))
def test_escaped_text_reads_the_same(typed):
    assert unescape(escape(typed)).replace("\u200b", "") == typed
