"""What files need beyond the sheets: a survivor's secrets, and a campaign's open cards."""

from typing import Any

from rules.armies import groups, rolls, sieges, wounds
from rules.armies.state import ArmiesPlay, Illness, Infection, Size, Survivor
from rules.events import Event
from rules.files import checking
from rules.model import Model
from rules.refusal import Refusal
from rules.typed import NAME_LENGTH, fold


class Hidden(Model):
    damage: Size = 0
    illness: Illness | None = None


def context(_play: ArmiesPlay) -> dict[str, Any]:
    """Wounds and notches mean the same in any campaign."""
    return {}


def secrets(play: ArmiesPlay, survivor: Survivor) -> dict[str, Any]:
    infection = play.state.infections.get(survivor.id)
    return {
        "damage": play.state.wounds.get(survivor.id, 0),
        "illness": infection and infection.model_dump(mode="json", exclude={"channel_id"}),
    }


def unpack(
    play: ArmiesPlay, survivor: Survivor, _written: dict[str, Any], hidden: dict[str, Any] | None
) -> None:
    """A player's copy has only a word for its wounds, and gets the least that fits the word."""
    sheet = survivor.sheet
    fitting = (n for n in range(sheet.body) if wounds.condition(sheet.body, n) == sheet.condition)
    with checking("secrets"):
        known = Hidden.model_validate(
            hidden or {"damage": next(fitting, 0 if sheet.alive else sheet.body)}
        )
    if known.damage:
        play.state.wounds[survivor.id] = known.damage
    if known.illness:
        infection = Infection(**dict(known.illness), channel_id=play.channel_id)
        play.state.infections[survivor.id] = infection


def reopen(play: ArmiesPlay) -> list[Event]:
    """Check an imported campaign, and post its open cards again."""
    state = play.state
    named = [*state.wounds, *state.infections]
    named += [key for group in state.groups.values() for key in group.answers]
    named += [each.survivor_id for each in state.rolls.values()]
    named += [each.survivor_id for each in state.blows.values()]
    _require(set(named) <= set(play.campaign.characters), "it names a character that isn't there")
    keyed: list[dict[str, Any]] = [state.rolls, state.groups, state.blows]
    keyed += [fight.foes for fight in state.fights.values()]
    _require(all(k == each.id for d in keyed for k, each in d.items()), "a key and its id differ")
    placed = {*state.fights, *state.hordes, *state.hideouts}
    _require(placed <= {play.channel_id}, "a scene's key isn't a label such as <Channel 1>")
    _require(all(k == fold(npc.name) for k, npc in state.npcs.items()), "an NPC's key is wrong")
    tests = {test for group in state.groups.values() for test in group.tests}
    _require(tests <= set(groups.TESTS), "a group roll has an unknown skill")
    searches = (each.aim.name for each in state.rolls.values() if each.aim.deed == "search")
    _require(all(0 < len(name) <= NAME_LENGTH for name in searches), "a hideout's name is wrong")
    cards = [
        *sieges.boards(play),
        *(groups.asked(play, group) for group in state.groups.values()),
        *(event for key in state.rolls for event in rolls.status(play, key)),
    ]
    return [card.model_copy(update={"quiet": False}) for card in cards]


def _require(sound: bool, fault: str) -> None:
    if not sound:
        raise Refusal(f"That file has a fault at state: {fault}. Mend it and try again.")
