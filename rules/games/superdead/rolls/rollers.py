"""Whose roll it is: a hero's, or nobody's when a bare number stands in for the sheet."""

from rules.campaigns import characters, members
from rules.core.refusal import Refusal
from rules.games.superdead.model.state import Hero, SuperPlay


def roller(play: SuperPlay, name: str | None, number: int | None, option: str) -> Hero | None:
    """`number` is what the caller gave for `option`. It leaves sheets alone unless one is named."""
    if number is not None and name is None:
        members.join(play)
        return None
    if play.campaign.id is None:
        raise Refusal(
            f"There is no campaign here, so I have no sheets. Roll with the {option} option "
            "and no character, or start a campaign with /campaign start."
        )
    if name is None and characters.current(play) is None:
        way_out = "Name one" if play.by_gm else "Make one with /character create"
        raise Refusal(f"You have no character here. {way_out}, or use the {option} option.")
    return able(play, name)


def living(play: SuperPlay, hero: Hero) -> Hero:
    if hero.sheet.end or hero.retired:
        state = "has turned" if hero.sheet.end == "turned" else f"is {hero.sheet.end or 'retired'}"
        play.bar(f"{hero.name} {state}. Play someone else, with /character create or switch.")
    return hero


def alive(play: SuperPlay, name: str | None) -> Hero:
    return living(play, characters.acting(play, name))


def able(play: SuperPlay, name: str | None) -> Hero:
    """The hero that the caller acts as, who must be in a state to act."""
    hero = alive(play, name)
    if hero.sheet.dying:
        play.bar(f"{hero.name} is at death's door. Settle that first, from /character show.")
    if hero.sheet.incapacitated:
        play.bar(f"{hero.name} is incapacitated until the fight or scene ends.")
    return hero
