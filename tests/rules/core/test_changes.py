from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st

from rules.core.changes import compare, overlap, revert

keys = st.sampled_from(["a", "b", "timers"])
values = st.recursive(st.none() | st.integers(0, 2), lambda inner: st.dictionaries(keys, inner))
documents = st.dictionaries(keys, values)


@given(documents, documents)
def test_reverting_the_changes_restores_the_document(before, after):
    restored = deepcopy(after)
    revert(restored, list(compare(before, after)))
    assert restored == before


def test_only_what_changed_is_kept_but_a_timer_is_kept_whole():
    before = {"hero": {"stress": 0, "name": "Volt"}, "timers": {"t": {"left": 5, "frozen": False}}}
    after = {"hero": {"stress": 1, "name": "Volt"}, "timers": {"t": {"left": 5, "frozen": True}}}
    assert list(compare(before, after)) == [
        {"path": ["hero", "stress"], "before": 0},
        {"path": ["timers", "t"], "before": {"left": 5, "frozen": False}},
    ]


def test_a_change_overlaps_its_parts_and_not_its_neighbours():
    assert overlap([{"path": ["hero"]}], [{"path": ["hero", "stress"]}])
    assert not overlap([{"path": ["hero", "name"]}], [{"path": ["hero", "stress"]}])
