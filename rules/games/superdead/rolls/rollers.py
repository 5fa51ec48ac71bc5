"""Whose roll it is: a hero's, or nobody's when a bare number stands in for the sheet."""

from rules.campaigns import members
from rules.core.refusal import Refusal
from rules.games.superdead.model import people
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.rolls.conditions import Act


def roller(
    play: SuperPlay, name: str | None, number: int | None, option: str, act: Act | None
) -> Hero | None:
    """`number` is what the caller gave for `option`. It leaves sheets alone unless one is named."""
    if number is not None and name is None:
        members.join(play)
        return None
    if play.campaign.id is None:
        raise Refusal(
            f"There is no campaign here, so I have no sheets. Roll with the {option} option "
            "and no character, or start a campaign with /campaign start."
        )
    if name is None and people.current(play) is None:
        way_out = "Name one" if play.by_gm else "Make one with /character create"
        raise Refusal(f"You have no character here. {way_out}, or use the {option} option.")
    return able(play, name, act) if act else people.acting(play, name)


def living(play: SuperPlay, hero: Hero) -> Hero:
    if gone := conditions.departure(hero):
        play.bar(gone)
    return hero


def alive(play: SuperPlay, name: str | None) -> Hero:
    return living(play, people.acting(play, name))


def able(play: SuperPlay, name: str | None, act: Act) -> Hero:
    """Whoever the caller acts as, who must be in a state to do this."""
    return conditions.check(play, people.acting(play, name), act)
