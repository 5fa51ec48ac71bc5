"""Super Dead, as the shared code sees it."""

from rules.play import Cast, Experience, Game, GroupRolls, Luggage, Openings, Stakes
from rules.reminders import Reminder
from rules.superdead import advancement, creation, group_saves, luggage, npcs, reactions, stakes
from rules.superdead.book import BOOK, RULINGS
from rules.superdead.combat import sides
from rules.superdead.combat.waiting import awaited_here
from rules.superdead.difficulty import DIFFICULTIES
from rules.superdead.editing import sheet_fields
from rules.superdead.noise import Inbound
from rules.superdead.sheet import Sheet
from rules.superdead.state import CHARACTER_FIELDS, State
from rules.superdead.world.generators import open_setting
from rules.superdead.world.tables import SETTINGS

SUPER_DEAD = Game(
    key="superdead",
    title="Super Dead",
    commands="/save, /power and /zombie",
    state=State,
    sheet=Sheet,
    random_sheet=creation.random_sheet,
    begin_character=creation.begin,
    can_play=lambda sheet: sheet.end is None,
    end_scene=sides.end_scene,
    react=reactions.react,
    group_rolls=GroupRolls(group_saves.TESTS, list(DIFFICULTIES), group_saves.ask),
    experience=Experience(BOOK.awards, advancement.grant),
    cast=Cast(list(npcs.STAT_BLOCKS), npcs.names, npcs.save, npcs.fields, npcs.show, npcs.remove),
    luggage=Luggage(luggage.context, luggage.secrets, luggage.unpack),
    openings=Openings(list(SETTINGS), open_setting),
    rulings=RULINGS,
    sheet_fields=sheet_fields,
    character_fields=CHARACTER_FIELDS,
    awaited=awaited_here,
    cues=[Inbound, Reminder, stakes.Deadline],
    situation=stakes.situation,
    stakes=Stakes(stakes.WORDING, stakes.roll, stakes.begin),
)
