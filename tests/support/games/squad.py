"""Zombie Squad, in memory and at a table."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from rules.core.dice import Dice
from rules.core.play import Play
from rules.games.squad.combat import attacks, battles, zombie_turns
from rules.games.squad.combat.board import Board, SurvivorLine, ZombieLine
from rules.games.squad.game import ZOMBIE_SQUAD
from rules.games.squad.heroes import npcs
from rules.games.squad.model.sheet import Sheet, Stuff
from tests.support.dice import ScriptedDice
from tests.support.meaning import event, shown
from tests.support.play import GM, PLAYER

# Survival d10, Health d8, Intellect d6, Persona d4, a d10 Shotgun and a d6 First aid kit.
ADA = [1, 1, 1, 2, 1, 1]
# Health d10, Survival d8, Intellect d6, Persona d4, a d10 Crowbar and a d6 Riot vest.
BO = [2, 1, 1, 1, 2, 1]


async def begin(table):
    """Ada is played from Volt's seat, and Bo from Brick's."""
    await table.gm.run("campaign start", game="squad", name="Dunmouth")
    await table.volt.run("character random", *ADA, name="Ada")
    await table.brick.run("character random", *BO, name="Bo")


def survivors(table):
    """The board's lines for them, by name."""
    order = shown(table, Board).order
    return {each.vitals.name: each for each in order if isinstance(each, SurvivorLine)}


def zombies(message):
    """A board's lines for them, by name."""
    return {each.name: each for each in event(message, Board).order if isinstance(each, ZombieLine)}


def whose_turn(table):
    return next(name for name, line in survivors(table).items() if line.up)


def countdowns(table):
    """As stored, by name. One who was bitten and is safe has None."""
    [(state,)] = table.sql("SELECT state FROM campaign")
    names = dict(table.sql("SELECT id, name FROM character"))
    return {names[key]: each["rounds"] for key, each in json.loads(state)["victims"].items()}


def stuff(kind, die, name=None, deals=None):
    return Stuff(name=name or kind.title(), kind=kind, die=die, deals=deals)


class Squad:
    """One survivor, Ada, with d8 Survival, d8 Health and no Stuff. The GM does everything."""

    def __init__(self, house_rules=None, **sheet):
        self.campaign = ZOMBIE_SQUAD.new_campaign("Test", guild_id=1, channel_id=1)
        self.campaign.id, self.campaign.gms = 1, [GM]
        self.state = self.campaign.state
        self.state.house_rules = house_rules or {}
        self._ids = count()
        self.ada = self.add("Ada", **sheet)
        self.sheet = self.ada.sheet

    def add(self, name, **sheet):
        made = Sheet(**{"survival": 8, "health": 8, "intellect": 6, "persona": 4, **sheet})
        survivor = ZOMBIE_SQUAD.new_character(name.lower(), name, PLAYER, made)
        self.campaign.characters[survivor.id] = survivor
        return survivor

    def play(self, rng=None):
        dice = Dice(rng or ScriptedDice())
        now, ids = datetime(2030, 1, 1, tzinfo=UTC), lambda: f"id{next(self._ids)}"
        return Play(ZOMBIE_SQUAD, self.campaign, GM, 1, now, dice, dice, ids)

    def do(self, rule, *arguments, dice=(), overruling=False, **options):
        """The rule must throw exactly these dice. `sides` is then their sizes."""
        script = ScriptedDice(*dice)
        play = replace(self.play(script), overruling=overruling)
        result = rule(play, *arguments, **options)
        assert not script.faces, f"{list(script.faces)} were never thrown"
        self.sides = [sides for sides, _ in play.dice.thrown]
        return result

    def fight(self, kind="Typical", *dice, count=1, powers=None, killed_by=None, **options):
        npc = npcs.muster(self.play(), kind, powers, killed_by)
        options = {"surprise": None, "in_water": None, **options}
        return self.do(battles.fight, npc, count, dice=dice, **options)

    def attack(self, *dice, **options):
        return self.do(attacks.attack, self.battle, self.ada, dice=dice, **options)[0]

    def go_on(self, *dice):
        return self.do(zombie_turns.go_on, self.battle, dice=dice)

    @property
    def battle(self):
        return self.state.battles[1]

    @property
    def zombies(self):
        return {zombie.label: zombie.hp for zombie in self.battle.zombies.values()}

    @property
    def countdown(self):
        return self.state.victims["ada"].rounds
