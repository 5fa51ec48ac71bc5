"""What an imported campaign must hold to, beyond its models, and the cards that it posts anew."""

from rules.core.events import Event
from rules.core.json_input import check_known, refuse
from rules.core.likeness import fold
from rules.core.parsing import NAME_LENGTH
from rules.games.armies.combat import blows
from rules.games.armies.model.state import ArmiesPlay
from rules.games.armies.rolls import groups, rolls


def check(play: ArmiesPlay) -> None:
    state = play.state
    named = {
        "wounds": list(state.wounds),
        "infections": list(state.infections),
        "groups": [key for group in state.groups.values() for key in group.answers],
        "rolls": [each.survivor_id for each in state.rolls.values()],
        "blows": [each.survivor_id for each in state.blows.values()],
    }
    for where, keys in named.items():
        check_known(f"state.{where}", keys, play.campaign.characters, "survivor")
    if not all(test in groups.TESTS for each in state.groups.values() for test in each.tests):
        refuse("state.groups", "a roll names a skill that /gm ask doesn't offer")
    searches = (each.aim.name for each in state.rolls.values() if each.aim.deed == "search")
    if not all(fold(name) and len(name) <= NAME_LENGTH for name in searches):
        refuse("state.rolls", f"a hideout's name has 1 to {NAME_LENGTH} characters")


def open_cards(play: ArmiesPlay) -> list[Event]:
    """The boards follow the state, and so post themselves."""
    state = play.state
    cards = [
        *(blows.threatened(play, blow) for blow in state.blows.values()),
        *groups.ROLLS.posted_anew(play),
        *(event for key in play.state.rolls for event in rolls.status(play, key)),
    ]
    return [card.model_copy(update={"quiet": False}) for card in cards]
