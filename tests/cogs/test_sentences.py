import pytest

from cogs.kit.sentences import sentences

HERO = {"Volt": ["dodges"]}
GUARDS = {"A": ["misses Volt", "is hurt"], "B": ["misses Volt", "is hurt"], "C": ["hits Volt"]}
BRIEF = {name: ["attacks"] for name in GUARDS}


@pytest.mark.parametrize(
    ("others", "brief", "room", "told"),
    [
        (GUARDS, BRIEF, 3, ["A and B miss Volt and are hurt", "C hits Volt"]),
        (GUARDS, BRIEF, 2, ["A, B and C attack"]),
        ({name: ["rushes in"] for name in "ABCDE"}, {}, 2, ["A, B and 3 others rush in"]),
        ({name: ["carries on"] for name in "AB"}, {}, 2, ["A and B carry on"]),
        (GUARDS, GUARDS, 2, ["… and more, under Dice"]),
        ({"*x*": ["hits"], "Idle": []}, {}, 2, ["\\*x\\* hits"]),
    ],
)
def test_others_share_lines_and_give_way_to_heroes(others, brief, room, told):
    lines = [
        line.replace("\\***", "\\*").replace("**", "")
        for line in sentences(HERO, others, brief, room)
    ]
    assert lines == ["Volt dodges", *told]
