"""What an imported campaign must hold to, beyond its models."""

from rules.core.json_input import check_known
from rules.games.squad.model.state import SquadPlay


def check(play: SquadPlay) -> None:
    state = play.state
    named = {
        "battles": [key for battle in state.battles.values() for key in battle.fighters],
        "group_tasks": [key for group in state.group_tasks.values() for key in group.results],
        "vehicles": [key for vehicle in state.vehicles.values() for key in vehicle.aboard],
        "victims": list(state.victims),
    }
    for where, keys in named.items():
        check_known(f"state.{where}", keys, play.campaign.characters, "survivor")
