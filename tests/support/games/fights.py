"""A fight in memory, for testing its rules with no bot."""

from functools import partial

from rules.campaigns.gm import edit_npc
from rules.games.superdead.combat import roster
from rules.games.superdead.combat.battlefield import fighter_settings, positions, report
from rules.games.superdead.combat.rounds import phases
from rules.games.superdead.model.ranges import USUAL_FEET, band_at
from tests.support.play import GM, Game


class Brawl(Game):
    """Volt against the foes given. Noise is off unless a test turns it on."""

    def __init__(
        self, foes, band="close", house_rules=None, villain=None, friends=None, dice=(), **hero
    ):
        super().__init__({"auto_noise": "manual", **(house_rules or {})}, **hero)
        if villain:
            self.do(edit_npc, "Vibora", "Criminal", "powers", villain, by=GM)
        feet = USUAL_FEET.get(band, band)
        cast = self.do(roster.cast_of, foes, feet, **(friends or {}), by=GM)
        self.do(roster.start, cast, dice=dice, by=GM)
        self.fight = self.state.fights[1]

    @property
    def foe(self):
        return next(iter(self.fight.foes.values()))

    def set(self, who, name, value):
        def turn(play):
            fighter_settings.turn(
                play, self.fight, positions.find(play, self.fight, who), name, [value]
            )

        self.do(turn, by=GM)
        return self

    def feet(self, one="Volt", other=None):
        find = partial(positions.find, self.play(None, GM), self.fight)
        return positions.feet(find(one), find(other) if other else self.foe)

    def band(self):
        return band_at(self.feet())

    def resolve(self, *dice, undeclared=False):
        """Unless `undeclared`, every hero has pressed Attack where the board offers it."""
        for hero in (
            [] if undeclared or self.fight.phase == "movement" else self.fight.heroes.values()
        ):
            hero.order.attacks = not hero.order.passes
        self.do(phases.resolve, self.fight, dice=dice, by=GM)
        return self

    def happened(self, kind, secretly=False):
        stored = self.fight.gm_report if secretly else self.fight.report
        return [event for event in report.read(stored) if isinstance(event, kind)]
