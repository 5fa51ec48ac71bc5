"""Unknown Armies, as the shared code sees it."""

from rules.armies import advancement, creation, groups, luggage, moving_on, npcs, openings, sieges
from rules.armies.book import BOOK, RULINGS
from rules.armies.editing import sheet_fields
from rules.armies.hordes import Onslaught
from rules.armies.noise import Approach
from rules.armies.sheet import Sheet
from rules.armies.state import CHARACTER_FIELDS, State
from rules.armies.waiting import awaited_here
from rules.play import Cast, Experience, Game, GroupRolls, Luggage, Openings
from rules.reminders import Reminder

UNKNOWN_ARMIES = Game(
    key="armies",
    title="Unknown Armies",
    commands="/armies",
    state=State,
    sheet=Sheet,
    random_sheet=creation.random_sheet,
    begin_character=creation.begin,
    can_play=lambda sheet: sheet.alive,
    end_scene=moving_on.end_scene,
    group_rolls=GroupRolls(groups.TESTS, groups.DIFFICULTIES, groups.ask),
    experience=Experience(advancement.AWARDS, advancement.grant),
    cast=Cast(list(BOOK.foes), npcs.names, npcs.save, npcs.fields, npcs.show, npcs.remove),
    luggage=Luggage(luggage.context, luggage.secrets, luggage.unpack),
    openings=Openings(openings.SCENARIOS, openings.begin),
    rulings=RULINGS,
    sheet_fields=sheet_fields,
    character_fields=CHARACTER_FIELDS,
    react=moving_on.react,
    awaited=awaited_here,
    cues=[Approach, Onslaught, Reminder, sieges.Collapse],
    situation=openings.situation,
    refresh=advancement.refresh,
    hardship=groups.hardship,
)
