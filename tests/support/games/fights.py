"""A fight in memory, for testing its rules with no bot."""

from rules.campaigns.gm import edit_npc
from rules.games.superdead.combat import phases, roster
from rules.games.superdead.combat.battlefield import fighter_settings, positions, report
from tests.support.play import GM, Game


class Brawl(Game):
    """Volt against the foes given. Noise is off unless a test turns it on."""

    def __init__(self, foes, band="close", house_rules=None, villain=None, **hero):
        super().__init__({"auto_noise": "manual", **(house_rules or {})}, **hero)
        if villain:
            self.do(edit_npc, "Vibora", "Criminal", "powers", villain, by=GM)
        self.do(lambda play: roster.start(play, roster.read_foes(play, foes, band), []), by=GM)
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

    def resolve(self, *dice):
        self.do(phases.resolve, self.fight, dice=dice, by=GM)
        return self

    def happened(self, kind, secretly=False):
        stored = self.fight.gm_report if secretly else self.fight.report
        return [event for event in report.read(stored) if isinstance(event, kind)]
