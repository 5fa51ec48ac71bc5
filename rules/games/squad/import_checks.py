"""What an imported campaign must hold to, beyond its models, and the cards that it posts anew."""

from rules.core.events import Event
from rules.core.json_input import refuse
from rules.games.squad.model.state import SquadPlay
from rules.games.squad.rolls import tasks


def check(play: SquadPlay) -> None:
    state = play.state
    named = {
        "battles": [key for battle in state.battles.values() for key in battle.fighters],
        "group_tasks": [key for group in state.group_tasks.values() for key in group.results],
        "vehicles": [key for vehicle in state.vehicles.values() for key in vehicle.aboard],
        "victims": list(state.victims),
    }
    for where, keys in named.items():
        if unknown := [key for key in keys if key not in play.campaign.characters]:
            refuse(f"state.{where}", f"there is no survivor “{unknown[0]}”")


def open_cards(play: SquadPlay) -> list[Event]:
    """A fight's board follows the state, and so posts itself."""
    return [tasks.asked(play, group, quiet=False) for group in play.state.group_tasks.values()]
