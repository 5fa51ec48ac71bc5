"""The GM's desk: what they can do in the raid that is under way."""

from rules.core.events import Overview
from rules.core.model import Model
from rules.games.undead.heroes import compels, marks
from rules.games.undead.model.book import Domain
from rules.games.undead.model.state import RAIDS, UndeadPlay
from rules.games.undead.world import board, domains, factions


class Obstacle(Model):
    id: str
    name: str
    faction: str
    secret: bool


class Desk(Overview, kind="undead.Desk", record="none"):
    step: int
    obstacles: list[Obstacle]  # the raided faction's first
    powers: list[str]
    threatened: list[Domain]
    cleared: list[Domain]  # ready to be dominated
    final: bool
    can_win: bool
    can_compel: bool
    has_marks: bool


def desk(play: UndeadPlay) -> Desk:
    domains.during(play, *RAIDS)
    conquest = play.state.conquest
    fronts, final = conquest.fronts, conquest.phase == "final"
    target = conquest.raid.target if conquest.raid else None
    standing = {domain: front for domain, front in fronts.items() if final and not front.dominated}
    return Desk(
        step=conquest.step,
        obstacles=[
            Obstacle(id=each.id, name=each.name, faction=fronts[d].faction, secret=each.secret)
            for d in sorted(fronts, key=lambda domain: domain != target)
            for each in fronts[d].defenses
            if factions.can_confront(play, each)
        ],
        powers=board.powers(play),
        threatened=[domain for domain, front in fronts.items() if front.threat],
        cleared=[d for d, front in standing.items() if not (front.threat or front.defenses)],
        final=final,
        can_win=not standing,
        can_compel=bool(compels.open_to_compels(play)),
        has_marks=bool(marks.endable(play, None)),
    )
