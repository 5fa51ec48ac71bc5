"""What a hero's file needs beyond the sheet: the clock it was written by, and any bite."""

from typing import Any

from rules.core.json_input import checking
from rules.core.model import Model
from rules.games.superdead.harm import bites
from rules.games.superdead.model.sheet import Minute
from rules.games.superdead.model.state import Hero, Illness, SuperPlay


class Context(Model):
    time: Minute | None = None


def context(play: SuperPlay) -> dict[str, Any]:
    return Context(time=play.state.time).model_dump()


def secrets(play: SuperPlay, hero: Hero) -> dict[str, Any] | None:
    infection = next((each for each in bites.infections(play) if each.hero_id == hero.id), None)
    return (
        infection.model_dump(mode="json", include=set(Illness.model_fields)) if infection else None
    )


def unpack(
    play: SuperPlay, hero: Hero, written: dict[str, Any], hidden: dict[str, Any] | None
) -> None:
    """Every time in the file moves to this campaign's clock, keeping what it had left to run."""
    with checking("context"):
        then = Context.model_validate(written).time
        shift = 0 if then is None else play.state.time - then
        sheet = hero.sheet
        for power in sheet.powers:
            power.build_steps = power.built_at = 0
            for soak in power.soaks:
                soak.at += shift
        for tag in sheet.lingering:
            tag.until += shift
        if sheet.bitten_at is not None:
            sheet.bitten_at += shift
        if sheet.indulged_at is not None:
            sheet.indulged_at += shift
    if hidden is None:
        return
    with checking("secrets"):
        illness = Illness.model_validate(hidden)
        for fate in [illness.fate, *(bite.fate for bite in illness.bites)]:
            fate.since += shift
            fate.turns_at = None if fate.turns_at is None else fate.turns_at + shift
    infection = bites.record(play, hero.name, hero)
    infection.bites, infection.fate = illness.bites, illness.fate
    infection.changed_by_gm = illness.changed_by_gm
