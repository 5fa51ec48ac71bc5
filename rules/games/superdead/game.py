"""Super Dead, as the shared code sees it."""

from rules.campaigns.reminders import Reminder
from rules.core.play import (
    Encounters,
    Experience,
    Game,
    GroupRolls,
    Openings,
    SheetTransfer,
    Stakes,
)
from rules.games.superdead import character_file, import_checks, reactions, recap
from rules.games.superdead.combat import muster, roster
from rules.games.superdead.combat.battlefield.noise import Inbound
from rules.games.superdead.director import director, pacing, prepared
from rules.games.superdead.director.acts.omens import Omen
from rules.games.superdead.heroes import advancement, bonds, creation, npcs
from rules.games.superdead.heroes.editing import sheet_fields
from rules.games.superdead.model import noted
from rules.games.superdead.model.book import BOOK, RULINGS
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import CHARACTER_FIELDS, State
from rules.games.superdead.rolls import group_saves
from rules.games.superdead.rolls.difficulty import DIFFICULTIES
from rules.games.superdead.waits import waits
from rules.games.superdead.world import provisions, stakes
from rules.games.superdead.world.tables import TABLES

SUPER_DEAD = Game(
    key="superdead",
    title="Super Dead",
    commands="/save, /power and /zombie",
    state=State,
    sheet=Sheet,
    random_sheet=creation.random_sheet,
    begin_character=creation.begin,
    can_play=lambda sheet: sheet.end is None,
    end_scene=roster.end_scene,
    react=reactions.react,
    director=director.direct,
    group_rolls=GroupRolls(group_saves.TESTS, list(DIFFICULTIES), group_saves.ask),
    experience=Experience(BOOK.awards, advancement.grant),
    npcs=npcs.ROSTER,
    transfer=SheetTransfer(character_file.unpack, character_file.secrets, character_file.context),
    openings=Openings(prepared.OPENINGS, prepared.begin),
    rulings=RULINGS,
    check_import=import_checks.check,
    open_cards=import_checks.open_cards,
    tables=TABLES,
    sheet_fields=sheet_fields,
    character_fields=CHARACTER_FIELDS,
    occupied=roster.occupied,
    on_rename=bonds.follow_renaming,
    encounters=Encounters(
        muster.mentioned_in, lambda play, foes: roster.bring(play, roster.cast_of(play, foes))
    ),
    waits=waits,
    supply_levels=provisions.levels,
    timer_effects=[Inbound, Reminder, stakes.Deadline, *pacing.TIMER_EFFECTS, Omen],
    noted=noted.everything,
    facts=recap.facts,
    met_in=recap.met_in,
    situation=stakes.situation,
    stakes=Stakes(stakes.WORDING, stakes.roll, stakes.begin),
)
