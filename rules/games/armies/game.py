"""Unknown Armies, as the shared code sees it."""

from rules.campaigns.reminders import Reminder
from rules.core.play import Experience, Game, GroupRolls, Openings, SheetTransfer
from rules.games.armies import character_file, import_checks, reactions
from rules.games.armies.heroes import advancement, creation, npcs
from rules.games.armies.heroes.editing import sheet_fields
from rules.games.armies.model import scenes
from rules.games.armies.model.book import RULINGS
from rules.games.armies.model.sheet import Sheet
from rules.games.armies.model.state import CHARACTER_FIELDS, State
from rules.games.armies.rolls import groups
from rules.games.armies.waits import waits
from rules.games.armies.world import hideouts, openings, sieges
from rules.games.armies.world.hordes import Onslaught
from rules.games.armies.world.noise import Approach

UNKNOWN_ARMIES = Game(
    key="armies",
    title="Unknown Armies",
    commands="/armies",
    state=State,
    sheet=Sheet,
    random_sheet=creation.random_sheet,
    begin_character=creation.begin,
    can_play=lambda sheet: sheet.alive,
    end_scene=reactions.end_scene,
    group_rolls=GroupRolls(groups.TESTS, groups.DIFFICULTIES, groups.ask),
    experience=Experience(advancement.AWARDS, advancement.grant),
    npcs=npcs.ROSTER,
    transfer=SheetTransfer(character_file.unpack, character_file.secrets),
    openings=Openings(openings.SCENARIOS, openings.begin),
    rulings=RULINGS,
    check_import=import_checks.check,
    open_cards=import_checks.open_cards,
    sheet_fields=sheet_fields,
    character_fields=CHARACTER_FIELDS,
    react=reactions.react,
    occupied=scenes.occupied,
    waits=waits,
    timer_effects=[Approach, Onslaught, Reminder, sieges.Collapse],
    situation=openings.situation,
    reset_for_session=advancement.refresh,
    on_shortage=groups.hardship,
    on_days_passed=hideouts.pass_days,
)
