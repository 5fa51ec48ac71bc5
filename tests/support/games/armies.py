"""Unknown Armies, in memory and at a table."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from rules.core.dice import Dice
from rules.core.play import Play
from rules.core.stock import TRACKS, Stock
from rules.games.armies.combat import fights, wounds
from rules.games.armies.combat.blows import Threatened
from rules.games.armies.game import UNKNOWN_ARMIES
from rules.games.armies.heroes import npcs, skills
from rules.games.armies.model.sheet import Sheet
from rules.games.armies.model.state import Horde
from rules.games.armies.rolls.rolls import Rolled
from rules.games.armies.world import hideouts, hordes
from tests.support.dice import ScriptedDice
from tests.support.meaning import card_of, event, showing, shown
from tests.support.play import GM, PLAYER

SKILLS = "Struggle 45, Construction 40, Firearms 50, Dodge 40, Notice 50, First Aid 30"
STOCKED = {"nourishment": 5, "ammunition": 4, "gasoline": 2, "medicine": 3}
PASSIONS = "The dark; Bullies; Keeping my word"


async def begin(table):
    """Ada is played from Volt's seat, and Bo from Brick's. Both have 60, 55, 65 and 45."""
    await table.gm.run("campaign start", game="armies", name="Marrow Creek")
    for seat, name in [(table.volt, "Ada"), (table.brick, "Bo")]:
        form = await seat.invoke("character create", paper=True)
        await seat.submit(form, name, "60 55 65 45", SKILLS, "Talking, Charm", PASSIONS)


def hideout_card(table):
    return card_of(table, hideouts.HideoutShown)


def horde_card(table):
    return card_of(table, hordes.HordeShown)


def hideout(table):
    return shown(table, hideouts.HideoutShown).hideout


def horde(table):
    """As stored, since its rating is secret."""
    [stored] = _state(table)["hordes"].values()
    return Horde.model_validate(stored)


def walls(table):
    """The hideout's rating as stored, which is secret in a siege."""
    [stored] = _state(table)["hideouts"].values()
    return stored["rating"]


def damage(table):
    """As stored, by name."""
    return _by_name(table, _state(table)["wounds"])


def levels(table):
    return {track: each["level"] for track, each in _state(table)["supplies"].items()}


def whose_turn(table):
    return [each.name for each in shown(table, fights.Board).order if each.up]


def blow_card(table, name):
    blows = showing(table.public(), Threatened)
    return [each for each in blows if event(each, Threatened).name == name][-1]


def roll_card(table, name, grade):
    """The newest roll, which must be theirs and of this grade."""
    rolled = shown(table, Rolled)
    assert (rolled.name, rolled.roll.check.grade) == (name, grade)
    return card_of(table, Rolled)


def notches(table):
    """Of infection, as stored, by name."""
    return _by_name(table, {k: each["notches"] for k, each in _state(table)["infections"].items()})


def _state(table):
    [(state,)] = table.sql("SELECT state FROM campaign")
    return json.loads(state)


def _by_name(table, by_id):
    names = dict(table.sql("SELECT id, name FROM character"))
    return {names[key]: value for key, value in by_id.items()}


class Party:
    """One survivor, Ada, with the same sheet as at the table. The GM does everything."""

    def __init__(self, **sheet):
        self.campaign = UNKNOWN_ARMIES.new_campaign("Test", guild_id=1, channel_id=1)
        self.campaign.id, self.campaign.gms = 1, [GM]
        self.state = self.campaign.state
        self._ids = count()
        self.ada = self.add("Ada", **sheet)
        self.sheet = self.ada.sheet

    def add(self, name, **sheet):
        made = Sheet(**{"body": 60, "speed": 55, "mind": 65, "soul": 45, **sheet})
        made.skills = skills.basics(made)
        skills.learn_all(made, SKILLS)
        survivor = UNKNOWN_ARMIES.new_character(name.lower(), name, PLAYER, made)
        self.campaign.characters[survivor.id] = survivor
        return survivor

    def play(self, rng=None):
        dice = Dice(rng or ScriptedDice())
        now, ids = datetime(2030, 1, 1, tzinfo=UTC), lambda: f"id{next(self._ids)}"
        return Play(UNKNOWN_ARMIES, self.campaign, GM, 1, now, dice, dice, ids)

    def do(self, rule, *arguments, dice=(), overruling=False, **options):
        """The rule, and the game's reaction to it, must throw exactly these dice."""
        script = ScriptedDice(*dice)
        play = replace(self.play(script), overruling=overruling)
        events = [*rule(play, *arguments, **options), *UNKNOWN_ARMIES.react(play)]
        assert not script.faces, f"{list(script.faces)} were never thrown"
        return events

    def besiege(self, rating, walls=None, handles=0, dice=()):
        if walls:
            self.do(hideouts.amend, walls, handles)
        self.do(hordes.gather, rating, dice=dice)

    def fight(self, foe="Shambler", count=1):
        return self.do(fights.start, npcs.muster(self.play(), foe), count)

    def wound(self, survivor, points):
        wounds.hurt(self.play(), survivor, points, "A fall")

    def stock(self, **levels):
        self.state.supplies = {track: Stock(level=levels.get(track, 0)) for track in TRACKS}

    def step(self, *dice):
        return self.do(hordes.step_now, self.horde, dice=dice)

    @property
    def foe(self):
        return next(iter(self.state.fights[1].foes.values()))

    @property
    def horde(self):
        return self.state.hordes[1]

    @property
    def hideout(self):
        return self.state.hideouts[1]

    @property
    def blow(self):
        (blow,) = self.state.blows.values()
        return blow

    @property
    def roll_id(self):
        (roll_id,) = self.state.rolls
        return roll_id

    @property
    def damage(self):
        return self.state.wounds.get("ada", 0)

    @property
    def infection(self):
        return self.state.infections["ada"]
