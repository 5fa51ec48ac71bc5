import ast
import asyncio
import re

import pytest
from discord import app_commands
from PIL import Image

from docs.generators import DOCS, commands, screenshots
from docs.generators.pages import pages
from tests.support.browser import CHROMIUM

ROOT = DOCS.parent
README = ROOT / "README.md"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(DOCS.glob("*.md"))]

# In prose a command is a word or two. In a code span its options follow.
IN_PROSE = re.compile(r"(?<![^\s(“])/([a-z]+)(?![\w/-]|\.\w)(?: ([a-z]+))?")
IN_CODE = re.compile(r"`/([a-z]+(?: [^`]*)?)`")
NOT_COMMANDS = {"data"}  # Docker's volume
AFTER_A_GROUP = {"and", "or", "first", "instead"}  # as in "Use /timer instead."


@pytest.fixture(scope="module")
def tree():
    return asyncio.run(commands.load())


def links(page):
    return set(re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text(encoding="utf-8")))


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def misnamed(words, tree):
    """Each command or option in this text that the bot does not have."""
    words = " ".join(words.split())
    in_prose = map(" ".join, IN_PROSE.findall(words))
    return [
        *(span for span in IN_CODE.findall(words) if not exists(span, tree, options=True)),
        *(span for span in in_prose if not exists(span, tree, options=False)),
    ]


def exists(span, tree, options):
    name, *rest = span.split()
    command = next((each for each in tree if each.name == name), None)
    if isinstance(command, app_commands.Group):
        if not rest or rest[0] in AFTER_A_GROUP:
            return True
        command = command.get_command(rest.pop(0))
    if command is None or not options:
        return command is not None or name in NOT_COMMANDS
    # Words after the first value may be more of that value.
    bare = re.sub(r"\w+:.*", "", " ".join(rest))
    named = [*re.findall(r"\w+", bare), *re.findall(r"\b([a-z_]+):", " ".join(rest))]
    return set(named) <= {option.display_name for option in command.parameters}


def strings_in(source):
    words = source.read_text(encoding="utf-8")
    if source.suffix == ".toml":
        return [words.replace("\\\n", "")]
    constants = (node.value for node in ast.walk(ast.parse(words)) if type(node) is ast.Constant)
    return [each for each in constants if isinstance(each, str)]


def test_the_generated_pages_are_current(tree):
    stale = [
        name
        for name, page in pages(tree).items()
        if (DOCS / name).read_text(encoding="utf-8") != page
    ]
    assert stale == [], "Run make docs."


def test_the_reference_gives_choices_ranges_and_what_is_required(tree):
    page = commands.page(tree)
    assert "- `range:` Close unless you choose *(immediate · close · near · far)*" in page
    assert "- `rank:` Roll at this rank, without a sheet *(0 to 50)*" in page
    assert "- `name:` What to call them *(required; up to 50 characters)*" in page
    assert (
        page.index("## Super Dead") < page.index("`/power surge`") < page.index("## Zombie Squad")
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_the_readme_has_every_page_and_picture():
    files = [*PAGES, *DOCS.glob("images/*")]
    wanted = {file.relative_to(ROOT).as_posix() for file in files if file != README}
    assert wanted <= links(README)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_that_a_page_names_exists(page, tree):
    assert misnamed(page.read_text(encoding="utf-8"), tree) == []


def test_every_command_that_the_bot_names_exists(tree):
    """In its help, its cards and its refusals."""
    sources = [
        source
        for package in ("bot", "cogs", "rules")
        for kind in ("py", "toml")
        for source in (ROOT / package).rglob(f"*.{kind}")
    ]
    wrong = [
        (source.name, span)
        for source in sources
        for words in strings_in(source)
        for span in misnamed(words, tree)
    ]
    assert wrong == []


@pytest.mark.parametrize(
    "words",
    [
        "`/surge`",
        "Use /power boost.",
        "`/power\nboost`",
        "`/save [luck]`",
        "`/roll dice:1d6 hush:True`",
    ],
)
def test_a_wrong_name_would_be_noticed(words, tree):
    assert len(misnamed(words, tree)) == 1


@pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")
async def test_the_pictures_can_be_retaken(tmp_path):
    await screenshots.take_all(tmp_path)
    taken = {file.name: Image.open(file).width for file in tmp_path.iterdir()}
    assert taken == {file.name: 780 for file in DOCS.glob("images/*")}
