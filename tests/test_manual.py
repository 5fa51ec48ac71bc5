import re

import pytest

from rules.games import GAMES
from tests.support.rulings_page import DOCS, page_for, path_for

README = DOCS.parent / "README.md"


def links(page):
    return set(re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_page_of_rulings_says_what_the_why_button_says(game):
    assert path_for(game).read_text(encoding="utf-8") == page_for(game), "Run make docs."


@pytest.mark.parametrize("page", [README, *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    assert [link for link in links(page) if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in DOCS.glob("*.md")} <= links(README)
