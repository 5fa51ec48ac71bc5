"""Undead Awakening, as the shared code sees it."""

from rules.campaigns.reminders import Reminder
from rules.core.play import Experience, Game, GroupRolls, Openings, SheetTransfer
from rules.games.undead import import_checks
from rules.games.undead.conquest import raids
from rules.games.undead.heroes import advancement, adventurers, creation
from rules.games.undead.heroes.editing import sheet_fields
from rules.games.undead.model.book import ACTIONS, RULINGS
from rules.games.undead.model.sandboxes import TABLES
from rules.games.undead.model.sheet import Sheet
from rules.games.undead.model.state import CHARACTER_FIELDS, State
from rules.games.undead.rolls import assists, teamwork
from rules.games.undead.waits import waits
from rules.games.undead.world import board, founding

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
    npcs=adventurers.ROSTER,
    transfer=SheetTransfer(import_checks.arrive),
    openings=Openings(founding.THEMES, founding.from_theme),
    react=raids.react,
    waits=waits,
    timer_effects=[Reminder],
    situation=board.situation,
    rulings=RULINGS,
    check_import=import_checks.check,
    open_cards=lambda play: [*teamwork.ROLLS.posted_anew(play), *assists.posted_anew(play)],
    tables=TABLES,
    sheet_fields=sheet_fields,
    character_fields=CHARACTER_FIELDS,
)
