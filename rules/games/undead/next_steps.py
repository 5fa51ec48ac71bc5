"""What a character can do now, from their state, their scene and the phase."""

from rules.games.undead.conquest import moves
from rules.games.undead.heroes import allowed
from rules.games.undead.model.book import Step
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import occasions, resisting


def open_to(play: UndeadPlay, who: Awakened) -> list[Step]:
    """Never empty, and none of them is certain to be refused."""
    depends: dict[Step, object] = {
        "move": moves.available(play, who),
        "use": [use for use in occasions.ready(play, who) if use.step == "use"],
        "shield": allowed.may(who, "shield") and resisting.wards(play, who),
    }
    steps = dict.fromkeys([*allowed.worth_offering(who), *depends])
    early = (
        ("resist", "defend") if who.sheet.stumble and resisting.awaits_the_team(play, who) else ()
    )
    return [step for step in steps if depends.get(step, True) and step not in early]
