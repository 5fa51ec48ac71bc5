"""The fighters as pieces on a line, for the fight's picture. Only what anyone can see."""

from typing import Literal

from rules.core.model import Model
from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.model.fight import FULL_COVER, Extra, Fighter, Kind
from rules.games.superdead.model.ranges import USUAL_FEET, band_at

Team = Literal["heroes", "allies", "foes", "zombies"]
Figure = Literal["person", "super", "horde"] | Kind


class Token(Model):
    """Nothing that a declaration changes belongs here, or each would cost an upload."""

    name: str
    team: Team
    figure: Figure
    number: int = 1  # their place in their side's list
    at: int = 0  # in feet. In a chase the horde is at 0, and each band has one place
    count: int = 1  # a horde's is secret
    marks: tuple[str, ...] = ()  # their condition, and whatever else shows
    cover: int = 0
    down: bool = False


def tokens(ground: Ground) -> list[Token]:
    """Without the destroyed, the absent, or in a chase, the fallen."""
    play, fight = ground.play, ground.fight

    def is_there(fighter: Fighter) -> bool:
        if isinstance(fighter, Extra):
            return fighter.standing or not (fighter.kind or ground.hordes)
        return not positions.body(play, fighter).away

    return [
        _token(ground, fighter, number)
        for side in (fight.heroes, fight.allies, fight.foes)
        for number, fighter in enumerate(side.values(), 1)
        if is_there(fighter)
    ]


def _token(ground: Ground, fighter: Fighter, number: int) -> Token:
    name, place = positions.name_of(ground.play, fighter), _place(ground, fighter)
    if not isinstance(fighter, Extra):
        sheet = positions.body(ground.play, fighter).sheet
        state = sheet.end or ("incapacitated" if sheet.incapacitated else sheet.health)
        token = Token(name=name, team="heroes", figure="super" if sheet.powers else "person")
        token.down = bool(sheet.end or sheet.incapacitated)
        marks = {state: state != "healthy", "bitten": fighter.bitten, "cracked": sheet.cracked}
    else:
        state = positions.condition(fighter)
        person: Figure = "super" if fighter.is_super else "person"
        token = Token(
            name=name,
            team="zombies" if fighter.kind else "foes" if fighter.side == "foe" else "allies",
            figure="horde" if fighter.is_horde else fighter.kind or person,
            count=1 if fighter.is_horde else fighter.count,
            down=not fighter.standing,
        )
        marks = {
            state: state not in ("", "healthy"),
            "bitten": fighter.bitten,
            "surrendered": fighter.surrendered,
            "held back": bool(fighter.held),
            "obstacle": fighter.obstacle,
        }
    cover = "out of sight" if fighter.cover == FULL_COVER else f"cover +{fighter.cover}"
    marks |= {"pinned": bool(fighter.pinned_by), "netted": fighter.netted, cover: fighter.cover > 0}
    shown = tuple(mark for mark, applies in marks.items() if applies)
    token.at, token.number, token.marks = place, number, shown[:1] if token.down else shown
    token.cover = 0 if token.down else fighter.cover
    return token


def _place(ground: Ground, fighter: Fighter) -> int:
    if not ground.hordes:
        return fighter.at
    if fighter.is_horde:
        return 0
    if fighter.camp == "zombies" and (prey := ground.enemies(fighter)[:1]):
        behind = -_place(ground, prey[0]) - (fighter.at - prey[0].at)
        return -USUAL_FEET[band_at(max(0, behind))]
    return -USUAL_FEET[band_at(min(positions.feet(horde, fighter) for horde in ground.hordes))]
