"""What files need beyond the models' own checks."""

from typing import Any

from rules.core.likeness import key_of
from rules.core.refusal import Refusal
from rules.games.undead.model.state import Awakened, UndeadPlay

_ASSISTED = ("action", "spell", "concoction")


def arrive(
    _play: UndeadPlay, who: Awakened, _written: dict[str, Any], _hidden: dict[str, Any] | None
) -> None:
    """A ritual and a raid stay behind in the campaign that they belong to."""
    sheet = who.sheet
    sheet.zombie, sheet.stumble, sheet.moves_used = None, None, []
    sheet.in_peril, sheet.blow = False, None
    sheet.fate = "destroyed" if sheet.fate == "ritual" else sheet.fate


def check(play: UndeadPlay) -> None:
    state = play.state
    filed = [(key, each.id) for key, each in state.clocks.items()]
    filed += [(key, each.id) for key, each in state.group_rolls.items()]
    filed += [(key, key_of(each.name)) for key, each in state.adventurers.items()]
    filed += [(key, each.id) for key, each in state.assists.items()]
    misfiled = any(key != own for key, own in filed)
    rollers = {key for group in state.group_rolls.values() for key in group.throws}
    rollers |= {key for each in state.assists.values() for key in (each.asker_id, each.helper_id)}
    unrolled = any({*each.went_hard} - each.throws.keys() for each in state.group_rolls.values())
    unaided = any(e.roll.kind not in _ASSISTED for e in state.assists.values())
    ids = [d.id for front in state.conquest.fronts.values() for d in front.defenses]
    misfiled = misfiled or len(set(ids)) < len(ids)
    no_raid = state.conquest.phase in ("raid", "aftermath") and state.conquest.raid is None
    if misfiled or no_raid or unrolled or unaided or rollers - play.campaign.characters.keys():
        raise Refusal(
            "That file's raid, clocks, rolls or foes don't add up. Use an unedited export."
        )
