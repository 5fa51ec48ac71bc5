"""Setting up the conquest, from a theme or from scratch."""

from collections.abc import Mapping
from typing import get_args

from rules.core.events import Event
from rules.core.facts import fact
from rules.core.parsing import choose, read_name, read_note
from rules.games.undead.model.book import BOOK, DOMAINS, Domain
from rules.games.undead.model.reports import Narrated, Notes, SecretNote, Turned
from rules.games.undead.model.sandboxes import SANDBOXES
from rules.games.undead.model.state import Theme, UndeadPlay
from rules.games.undead.world import board, domains, factions

THEMES: tuple[Theme, ...] = get_args(Theme)
NEEDS_THE_BOOK = "You need Wicked Ones and Undead Awakening to play: the bot only keeps score."

_OWN_SETTING = "The dead awaken"


def from_theme(play: UndeadPlay, text: str, focus: Domain | None = None) -> list[Event]:
    domains.during(play, "unset")
    theme = play.state.conquest.theme = choose(text, THEMES, "theme")
    sandbox = SANDBOXES[theme]
    names = {domain: faction.name for domain, faction in sandbox.factions.items()}
    notes = [f"{d.title()}: {f.name}. {f.summary}" for d, f in sandbox.factions.items()]
    events = _found(play, sandbox.name, sandbox.origin, focus or sandbox.domain, names, notes)
    return [*events, SecretNote(title="Questions to play for", notes=sandbox.questions)]


def from_scratch(
    play: UndeadPlay, focus: Domain, origin: str, written: Mapping[Domain, str]
) -> list[Event]:
    """Each faction is its name, then on further lines an open defense and a secret one."""
    domains.during(play, "unset")
    # A blank line keeps its place, or a secret defense would move up into the open.
    lines = {domain: written[domain].strip().splitlines() for domain in DOMAINS}
    names = {domain: read_name("".join(lines[domain][:1]), "faction's name") for domain in DOMAINS}
    for domain in DOMAINS:
        for place, line in enumerate(lines[domain][1:]):
            if line.strip():
                factions.fortify(play, domain, secret=place > 0, name=read_name(line))
    notes = [f"{domain.title()}: {name}" for domain, name in names.items()]
    return _found(play, _OWN_SETTING, read_note(origin), focus, names, notes)


def describe_domains(play: UndeadPlay, answers: Mapping[Domain, str]) -> list[Event]:
    domains.during(play, *factions.UNDER_WAY)
    for domain, answer in answers.items():
        play.state.conquest.front(domain).atmosphere = read_note(answer) if answer.strip() else ""
    return [Narrated(title="How the dead show themselves", notes=_moods(play), why=["atmosphere"])]


def _moods(play: UndeadPlay) -> Notes:
    """Each domain's atmosphere, or the questions that would give it one."""
    asked = {domain: f"{each.question} {each.further}" for domain, each in BOOK.atmosphere.items()}
    return [f"{d.title()}: {domains.atmosphere(play, d) or asked[d]}" for d in DOMAINS]


def _found(
    play: UndeadPlay,
    title: str,
    origin: str,
    focus: Domain,
    names: Mapping[Domain, str],
    notes: Notes,
) -> list[Event]:
    conquest = play.state.conquest
    conquest.origin = origin
    conquest.front(focus).rating = 2
    for domain, front in conquest.fronts.items():
        front.faction = names[domain]
        for secret in sorted({False, True} - {each.secret for each in front.defenses}):
            factions.fortify(play, domain, secret=secret)
    opening = Turned(title=title, notes=[origin, *notes, NEEDS_THE_BOOK], why=["domains"])
    opening.facts = fact("news", title if title == _OWN_SETTING else f"It began in {title}")
    asking = ["Talk these over, and answer with Atmosphere on the board."]
    prompts = Narrated(title="Atmosphere", waiting=asking, notes=_moods(play))
    return [
        opening,
        *([] if conquest.theme else [prompts]),
        board.enter(play, "planning"),
        factions.secrets(play),
    ]
