"""Checks, the buttons that change them, stress, and the party's shared rolls."""

from collections.abc import Sequence
from typing import get_args

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from bot.ui.cards import Card
from cogs.games.armies.cards import actions
from cogs.games.armies.cards.rolls import passion_picker
from cogs.games.armies.cog import (
    ArmiesCog,
    Feeling,
    Rolled,
    Shift,
    Skill,
    armies,
    from_sheet,
)
from cogs.kit.options import Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.stock import TRACKS, Track
from rules.games.armies.heroes import skills
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model.book import PASSIONS, Meter, Stat
from rules.games.armies.model.percentile import KINDS, Kind
from rules.games.armies.model.state import ArmiesPlay, Reaction
from rules.games.armies.rolls import deeds, extras, groups, passions, rolls
from rules.games.armies.rolls.extras import Extras
from rules.games.armies.world import tolls


class Checks(ArmiesCog):
    @armies.command(description="Roll a skill or a stat")
    @app_commands.describe(
        skill="What to roll",
        kind="Significant unless you choose",
        minimum="The least roll that passes",
        stat="For a skill that you lack",
    )
    @acts()
    def check(
        self,
        play: ArmiesPlay,
        skill: Skill,
        kind: Kind = "significant",
        shift: Shift = 0,
        feeling: Feeling | None = None,
        minimum: Range[int, 0, 99] = 0,
        stat: Stat | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        added = Extras(
            skill=skill, kind=kind, shift=shift, feeling=feeling, minimum=minimum, stat=stat
        )
        return extras.roll(play, characters.acting(play, character), Move.CHECK, added)

    @suggests(check, "skill")
    def check_names(self, play: ArmiesPlay, filled: Namespace) -> list[str]:
        return from_sheet(play, filled, lambda sheet: [*skills.names(sheet), skills.HIDEOUT])

    @acts(on=actions.SHEET_CHECK)
    def press_check(
        self, play: ArmiesPlay, survivor_id: str, kind: str, values: Sequence[str]
    ) -> list[Event]:
        added = Extras(skill=values[0], kind=choose(kind, KINDS, "kind of check"))
        return extras.roll(play, characters.acting_id(play, survivor_id), Move.CHECK, added)

    @acts(on=actions.KEEP)
    def keep(self, play: ArmiesPlay, roll_id: str) -> list[Event]:
        return rolls.keep(play, roll_id)

    @acts(on=actions.CHANGE)
    def change(self, play: ArmiesPlay, roll_id: str, by: str, how: str) -> list[Event]:
        passion = next((each for each in PASSIONS if each == by), None)
        return rolls.change(play, roll_id, passion, reroll=how == "reroll")

    @armies.command(description="Face a stress. /gm ask does it for everyone")
    @app_commands.describe(meter="What kind of shock", rank="How bad")
    @acts()
    def stress(
        self,
        play: ArmiesPlay,
        meter: Meter,
        rank: Range[int, 1, 10],
        shift: Shift = 0,
        feeling: Feeling | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        survivor = characters.acting(play, character)
        tried = Extras(shift=shift, feeling=feeling).attempt(survivor, "Mind")
        return groups.stress(play, survivor, meter, rank, tried)

    @armies.command(description="Search for supplies")
    @app_commands.describe(track="What for", skill="Notice unless you choose")
    @acts(RATE_LIMITED)
    def scavenge(
        self,
        play: ArmiesPlay,
        track: Track,
        skill: Skill = deeds.LOOKING,
        shift: Shift = 0,
        feeling: Feeling | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        survivor = characters.acting(play, character)
        tried = Extras(shift=shift, feeling=feeling).attempt(survivor, skill)
        return deeds.scavenge(play, survivor, tried, track)

    @armies.command(description="The party runs, and may leave supplies behind (GM)")
    @acts(GM_ONLY)
    def flee(self, play: ArmiesPlay) -> list[Event]:
        return groups.flee(play)

    @acts(on=actions.ANSWER)
    def answer(self, play: ArmiesPlay, group_id: str) -> list[Event]:
        return groups.answer(play, group_id, for_everyone=False)

    @acts(GM_ONLY, on=actions.ANSWER_ALL)
    def answer_for_all(self, play: ArmiesPlay, group_id: str) -> list[Event]:
        return groups.answer(play, group_id, for_everyone=True)

    @acts(on=actions.REACT)
    def react(self, play: ArmiesPlay, group_id: str, name: str) -> list[Event]:
        return groups.react(play, group_id, choose(name, get_args(Reaction), "reaction"))

    @shows(on=actions.ASK_PASSION)
    def ask_passion(self, play: ArmiesPlay, group_id: str) -> Card:
        return passion_picker(group_id, passions.on_offer(play, group_id))

    @acts(on=actions.PASSION)
    def spend_passion(
        self, play: ArmiesPlay, group_id: str, survivor_id: str, values: Sequence[str]
    ) -> list[Event]:
        place, name, how = values[0].split(",")
        survivor = characters.acting_id(play, survivor_id)
        passion = choose(name, PASSIONS, "passion")
        return passions.spend(play, group_id, survivor, int(place), passion, reroll=how == "reroll")

    @acts(GM_ONLY, on=actions.PLACE)
    def place_dot(self, play: ArmiesPlay, key: str, name: str) -> list[Event]:
        return tolls.place(play, key, choose(name, TRACKS, "track"))

    @acts(GM_ONLY, on=actions.WAIVE)
    def waive_dots(self, play: ArmiesPlay, toll_id: str) -> list[Event]:
        return tolls.waive(play, toll_id)
