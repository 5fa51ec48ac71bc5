"""`/attack`."""

from collections.abc import Iterable
from typing import Literal

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, suggests
from cogs.games.superdead.common.cog import Actor, Difficulty, SuperDeadCog, hero_so_far
from cogs.kit.options import Doing, Name, Rolled
from rules.core.events import Event
from rules.games.superdead.combat.battlefield import positions, weapons
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.lone_attacks import Wish, attack
from rules.games.superdead.model import people
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls import conditions
from rules.voices.descriptions import described


class Attacks(SuperDeadCog):
    @app_commands.command(
        name="attack", description="Attack: rolled at once, or in a fight, declared"
    )
    @app_commands.rename(arm="with", band="range")
    @app_commands.describe(
        target="Person or anything; in a fight, a power can take several, with commas",
        arm="A weapon or a power",
        surge="Extra dice for a power",
        aim="Against a zombie",
        band="Outside a fight, how far off the target is",
        difficulty="Added to the roll",
        now="GM: in a fight, roll it at once, out of turn",
        stunt="Bend a power into this attack, for 1 stress",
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
        stunt: Name | None = None,
        doing: Doing | None = None,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        if difficulty or play.channel_id not in play.state.fights:
            play.take_on_trust("Attack once a fight has begun, and leave out the difficulty.")
        events = attack(
            play, Wish(target, arm, surge, aim, band, difficulty, now, stunt), character
        )
        return described(play, doing, events)

    @suggests(strike, "target")
    def targets(self, play: SuperPlay) -> list[str]:
        if fight := play.state.fights.get(play.channel_id):
            foes_first = sorted(Ground(play, fight).everyone, key=lambda each: each.camp == "party")
            return [positions.name_of(play, each) for each in foes_first]
        return [
            "Zombie",
            *(each.name for each in people.known(play) if not conditions.departure(each)),
        ]

    @suggests(strike, "arm")
    def arm_names(self, play: SuperPlay, filled: Namespace) -> Iterable[str]:
        return [arm.name for arm in weapons.arms(play, hero_so_far(play, filled))]
