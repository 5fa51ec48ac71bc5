"""Undead Awakening, as the shared code sees it."""

from rules.play import Cast, Experience, Game, GroupRolls, Luggage, Openings
from rules.undead import (
    advancement,
    adventurers,
    board,
    creation,
    founding,
    luggage,
    raids,
    teamwork,
)
from rules.undead.book import ACTIONS, RULINGS
from rules.undead.editing import sheet_fields
from rules.undead.sheet import Sheet
from rules.undead.state import CHARACTER_FIELDS, State

UNDEAD_AWAKENING = Game(
    key="undead",
    title="Undead Awakening",
    commands="/undead and /conquest",
    state=State,
    sheet=Sheet,
    random_sheet=creation.random_sheet,
    begin_character=creation.begin,
    can_play=lambda sheet: sheet.fate != "gone",
    end_scene=lambda _play: [],  # things last for a phase here, and no scene ends one
    group_rolls=GroupRolls(ACTIONS, [], teamwork.ask),
    experience=Experience(advancement.AWARDS, advancement.grant),
    cast=Cast(
        adventurers.STAT_BLOCKS,
        adventurers.names,
        adventurers.save,
        adventurers.fields,
        adventurers.show,
        adventurers.remove,
    ),
    luggage=Luggage(lambda _play: {}, lambda _play, _who: None, luggage.arrive),
    openings=Openings(founding.THEMES, founding.from_theme),
    react=raids.react,
    situation=board.situation,
    rulings=RULINGS,
    sheet_fields=sheet_fields,
    character_fields=CHARACTER_FIELDS,
)
