"""Beginning and finishing a hero. `creation_steps` has what lies between."""

from collections.abc import Sequence

from rules.campaigns import characters
from rules.core.events import Event, Receipt, Secret
from rules.core.parsing import read_list, read_note
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import creation_steps, editing, gear
from rules.games.superdead.heroes.creation_steps import STEPS
from rules.games.superdead.model.book import ATTRIBUTES
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import Draft, Hero, SuperPlay


class ScoresRolled(Event, kind="superdead.ScoresRolled"):
    member_id: int
    scores: list[int]


class Drafted(Receipt, kind="superdead.Drafted"):
    draft: Draft


class Made(Receipt, kind="superdead.Made"):
    name: str


class Presented(Secret, kind="superdead.Presented"):
    """The new sheet, for a GM to approve and equip."""

    hero: Hero


class Equipped(Event, kind="superdead.Equipped"):
    name: str
    skills: list[str]
    gear: list[str]


def begin(play: SuperPlay) -> list[Event]:
    """Scores are rolled once and in public. Coming back finds the same draft."""
    characters.check_room(play)
    if play.member_id in play.state.drafts:
        return shown(play)
    play.state.drafts[play.member_id] = draft = _new_draft(play)
    return [ScoresRolled(member_id=play.member_id, scores=draft.rolled), *shown(play)]


def draft_of(play: SuperPlay) -> Draft:
    if play.member_id not in play.state.drafts:
        raise Refusal("You have no hero in the making. Start one with /character create.")
    return play.state.drafts[play.member_id]


def shown(play: SuperPlay) -> list[Event]:
    return [Drafted(player_id=play.member_id, draft=draft_of(play))]


def start_over(play: SuperPlay) -> list[Event]:
    rolled = draft_of(play).rolled
    play.state.drafts[play.member_id] = Draft(rolled=rolled, scores=rolled)
    return shown(play)


def finish(play: SuperPlay, name: str) -> list[Event]:
    """Whatever is still blank is rolled, except drawbacks, which nobody has to take."""
    draft = draft_of(play)
    _fill(play, draft, [name for name in STEPS if name != "drawbacks"])
    del play.state.drafts[play.member_id]
    return _arrive(play, characters.add(play, name, _sheet(play, draft)))


def random_sheet(play: SuperPlay) -> Sheet:
    """It finishes the member's draft, so this neither rerolls their scores nor loses a pick."""
    draft = play.state.drafts.pop(play.member_id, None) or _new_draft(play)
    _fill(play, draft, ["powers", "background", "flaws", "relief"])
    return _sheet(play, draft)


def type_in(play: SuperPlay, answers: Sequence[str]) -> list[Event]:
    """A hero made on paper. The table is told, since nobody saw the dice."""
    play.take_on_trust("Press Join on /play for a rolled hero.")
    name, scores, powers, flaws, past = answers
    background, relief = _two_parts(past)
    sheet = Sheet(
        scores=editing.read_scores(scores),
        powers=editing.read_powers([], powers),
        flaws=editing.read_names("flaw", flaws),
        background=background,
        relief=relief,
    )
    return _arrive(play, characters.add(play, name, sheet), "Typed in from paper")


def equip(play: SuperPlay, hero: Hero, skills: str, items: str) -> list[Event]:
    """Skills and starting gear are the GM's gift."""
    learned = editing.read_skills(skills)
    meant = (name for typed in read_list(items) for name in gear.all_meant(play, typed))
    given = [gear.named(play, name) for name in meant]
    if not (learned or given):
        raise Refusal("Both boxes were empty. List some skills or some gear.")
    hero.sheet.skills = sorted({*hero.sheet.skills, *learned})
    gear.stow(hero.sheet, given)
    return [Equipped(name=hero.name, skills=learned, gear=[item.name for item in given])]


def _new_draft(play: SuperPlay) -> Draft:
    rolled = [play.dice.roll(6) + 2 for _ in ATTRIBUTES]
    return Draft(rolled=rolled, scores=rolled)


def _fill(play: SuperPlay, draft: Draft, names: Sequence[str]) -> None:
    for name in names:
        if not STEPS[name].is_done(draft):
            STEPS[name].roll(play, draft, afresh=False)


def _sheet(play: SuperPlay, draft: Draft) -> Sheet:
    sheet = Sheet(
        scores=dict(zip(ATTRIBUTES, draft.scores, strict=True)),
        powers=creation_steps.chosen_powers(draft),
        background=draft.background,
        flaws=draft.flaws,
        relief=draft.relief,
        gear=[gear.named(play, name) for name in draft.gear],
        bonds=draft.bonds,
    )
    editing.suit_up(sheet)
    return sheet


def _arrive(play: SuperPlay, hero: Hero, origin: str = "") -> list[Event]:
    made = Made(player_id=play.member_id, name=hero.name)
    return [characters.introduce(play, hero, origin), made, Presented(hero=hero)]


def _two_parts(text: str) -> tuple[str, str]:
    parts = [read_note(part) for part in read_list(text)]
    if len(parts) > 2:
        raise Refusal("Give a background, a comma, then a way to unwind: Law, Play Games")
    background, relief, *_ = [*parts, "", ""]
    return background, relief
