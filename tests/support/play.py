"""A campaign in memory, for testing rules with no bot."""

from datetime import UTC, datetime
from itertools import count

from rules.core.dice import Dice
from rules.core.play import Play
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.model.items import CATALOGUE
from rules.games.superdead.model.sheet import Power, Sheet
from tests.support.dice import ScriptedDice

GM, PLAYER, OTHER = 1, 2, 3


class Game:
    """Super Dead with one hero, Volt: every score 5, Lightning +3 and Blink +1."""

    def __init__(self, house_rules=None, powers=None, scores=None, **sheet):
        self.campaign = SUPER_DEAD.new_campaign("Test", guild_id=1, channel_id=1)
        self.campaign.id, self.campaign.gms = 1, [GM]
        self.state = self.campaign.state
        for name, value in (house_rules or {}).items():
            setattr(self.state.house_rules, name, value)
        self._ids = count()
        self.hero = self.add_hero("Volt", PLAYER, powers, scores, **sheet)

    @property
    def sheet(self):
        return self.hero.sheet

    def add_hero(self, name, owner, powers=None, scores=None, **sheet):
        ranks = powers or {"Lightning": 3, "Blink": 1}
        fives = dict.fromkeys(["athletics", "intelligence", "personality", "courage"], 5)
        made = Sheet(
            scores={**fives, **(scores or {})},
            powers=[Power(name=power, base_rank=rank) for power, rank in ranks.items()],
            **sheet,
        )
        hero = SUPER_DEAD.new_character(name.lower(), name, owner, made)
        self.campaign.characters[hero.id] = hero
        self.campaign.current_characters[owner] = hero.id
        return hero

    def play(self, rng, by=PLAYER):
        return Play(
            game=SUPER_DEAD,
            campaign=self.campaign,
            actor_id=by,
            channel_id=1,
            now=datetime(2030, 1, 1, tzinfo=UTC),
            dice=Dice(rng),
            secret_dice=Dice(rng),
            new_id=lambda: f"id{next(self._ids)}",
        )

    def do(self, rule, *arguments, dice=(), by=PLAYER, **options):
        """Run a rule, which must throw exactly these dice."""
        script = ScriptedDice(*dice)
        result = rule(self.play(script, by), *arguments, **options)
        assert not script.faces, f"{list(script.faces)} were never thrown"
        return result

    def ranks(self):
        return [power.rank for power in self.sheet.powers]


def kit(*names):
    return [CATALOGUE[name].model_copy(deep=True) for name in names]
