"""`/attack`."""

from collections.abc import Iterable
from typing import Literal

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, suggests
from cogs.games.superdead.common.cog import Difficulty, SuperDeadCog, hero_so_far
from cogs.kit.options import Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.combat.battlefield import positions, weapons
from rules.games.superdead.combat.lone_attacks import Wish, attack
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.state import SuperPlay


class Attacks(SuperDeadCog):
    @app_commands.command(
        name="attack", description="Attack: rolled at once, or in a fight, declared"
    )
    @app_commands.rename(arm="with", band="range")
    @app_commands.describe(
        target="Anyone or anything; in a fight, a power can take several, with commas",
        arm="A weapon or a power",
        surge="Extra dice for a power",
        aim="Against a zombie",
        band="Outside a fight, how far off the target is",
        difficulty="Added to the roll",
        now="GM: in a fight, roll it at once, out of turn",
    )
    @acts()
    def strike(
        self,
        play: SuperPlay,
        target: Range[str, 1, 200] | None = None,
        arm: Name | None = None,
        surge: Range[int, 0, 2] = 0,
        aim: Literal["head", "body"] | None = None,
        band: Band | None = None,
        difficulty: Difficulty | None = None,
        now: bool = False,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return attack(play, Wish(target, arm, surge, aim, band, difficulty, now), character)

    @suggests(strike, "target")
    def targets(self, play: SuperPlay) -> list[str]:
        fight = play.state.fights.get(play.channel_id)
        foes = (
            [positions.name_of(play, foe) for foe in positions.standing(fight)]
            if fight
            else ["Zombie"]
        )
        return [*foes, *(hero.name for hero in characters.on_stage(play))]

    @suggests(strike, "arm")
    def arm_names(self, play: SuperPlay, filled: Namespace) -> Iterable[str]:
        return [arm.name for arm in weapons.arms(play, hero_so_far(play, filled))]
