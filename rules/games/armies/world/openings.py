"""How a campaign and a session begin."""

from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.armies.combat import wounds
from rules.games.armies.model.state import ArmiesPlay
from rules.supplies import scarcity

SCENARIOS = list(scarcity.DOTS)


def begin(play: ArmiesPlay, text: str) -> list[Event]:
    return scarcity.start(play, choose(text, SCENARIOS, "scenario"), {})


def situation(play: ArmiesPlay) -> list[str]:
    state = play.state
    hideout, horde = state.hideouts.get(play.channel_id), state.hordes.get(play.channel_id)
    lines = [f"{each.name} is {each.sheet.condition}." for each in wounds.wounded(play)]
    if hideout:
        stands = f"stands at {hideout.rating}" if hideout.before_siege is None else "is worn down"
        walls = "has fallen" if hideout.fallen else stands
        lines.append(f"{hideout.name} {walls}.")
    return [*lines, *([f"A {horde.size} horde is here."] if horde else [])]
