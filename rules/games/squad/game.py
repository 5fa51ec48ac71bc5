"""Zombie Squad, as the shared code sees it."""

from rules.campaigns.reminders import Reminder
from rules.core.play import Experience, Game, GroupRolls, Openings, SheetTransfer
from rules.games.squad import character_file, import_checks
from rules.games.squad.combat import battles
from rules.games.squad.heroes import advancement, creation, npcs, survivors
from rules.games.squad.heroes.editing import sheet_fields
from rules.games.squad.model.book import ABILITIES, BOOK, RULINGS
from rules.games.squad.model.sheet import Sheet
from rules.games.squad.model.state import CHARACTER_FIELDS, State
from rules.games.squad.rolls import tasks
from rules.games.squad.waits import waits
from rules.games.squad.world import origins

ZOMBIE_SQUAD = Game(
    key="squad",
    title="Zombie Squad",
    commands="/squad",
    state=State,
    sheet=Sheet,
    random_sheet=creation.random_sheet,
    begin_character=creation.begin,
    can_play=lambda sheet: sheet.alive,
    end_scene=battles.end_scene,
    react=lambda play: [
        *tasks.excuse_the_unfit(play),
        *battles.go_on_without_the_gone(play),
        *battles.follow_the_healing(play),
    ],
    group_rolls=GroupRolls(ABILITIES, list(BOOK.difficulties), tasks.ask),
    experience=Experience(advancement.AWARDS, advancement.grant),
    npcs=npcs.ROSTER,
    transfer=SheetTransfer(character_file.unpack, character_file.secrets),
    openings=Openings([origins.ROLL, *origins.SUGGESTIONS], origins.begin),
    situation=survivors.situation,
    occupied=battles.occupied,
    waits=waits,
    timer_effects=[Reminder],
    rulings=RULINGS,
    check_import=import_checks.check,
    open_cards=tasks.ROLLS.posted_anew,
    sheet_fields=sheet_fields,
    character_fields=CHARACTER_FIELDS,
)
