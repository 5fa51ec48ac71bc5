"""Zombie Squad, as the shared code sees it."""

from rules.play import Cast, Experience, Game, GroupRolls, Luggage, Openings
from rules.reminders import Reminder
from rules.squad import advancement, battles, creation, luggage, npcs, origins, survivors, tasks
from rules.squad.board import awaited_here
from rules.squad.book import ABILITIES, BOOK, RULINGS
from rules.squad.editing import sheet_fields
from rules.squad.sheet import Sheet
from rules.squad.state import CHARACTER_FIELDS, State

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
    react=lambda play: [*tasks.excuse_the_gone(play), *battles.go_on_without_the_gone(play)],
    group_rolls=GroupRolls(ABILITIES, list(BOOK.difficulties), tasks.ask),
    experience=Experience(advancement.AWARDS, advancement.grant),
    cast=Cast(list(BOOK.zombies), npcs.names, npcs.save, npcs.fields, npcs.show, npcs.remove),
    luggage=Luggage(luggage.context, luggage.secrets, luggage.unpack),
    openings=Openings([origins.ROLL, *origins.SUGGESTIONS], origins.begin),
    situation=survivors.situation,
    awaited=awaited_here,
    cues=[Reminder],
    rulings=RULINGS,
    sheet_fields=sheet_fields,
    character_fields=CHARACTER_FIELDS,
)
