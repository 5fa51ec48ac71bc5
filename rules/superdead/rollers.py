"""Whose roll it is: a hero's, or nobody's when a bare number stands in for the sheet."""

from rules import characters, seats
from rules.refusal import Refusal
from rules.superdead.state import Hero, SuperPlay


def roller(play: SuperPlay, name: str | None, number: int | None, option: str) -> Hero | None:
    """`number` is what the caller gave for `option`. It leaves sheets alone unless one is named."""
    if number is not None and name is None:
        seats.join(play)
        return None
    if play.campaign.id is None:
        raise Refusal(
            f"There is no campaign here, so I have no sheets. Roll with the {option} option "
            "and no character, or start a campaign with /campaign start."
        )
    if name is None and play.member_id not in play.campaign.current_characters:
        way_out = "Name one" if play.by_gm else "Make one with /character random"
        raise Refusal(f"You have no character here. {way_out}, or use the {option} option.")
    return characters.acting(play, name)
