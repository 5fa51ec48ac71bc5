"""Undead Awakening, in memory and at a table."""

from datetime import UTC, datetime
from itertools import count
from random import Random

from rules.core.dice import Dice
from rules.core.play import Play
from rules.games.undead.conquest import cycle, moves, raids
from rules.games.undead.game import UNDEAD_AWAKENING
from rules.games.undead.model.book import ABILITIES
from rules.games.undead.model.reports import Narrated
from rules.games.undead.model.sheet import Sheet
from rules.games.undead.rolls import abilities, rolls
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import founding
from rules.games.undead.world.board import Board
from tests.support.dice import ScriptedDice
from tests.support.meaning import event, events, mentions, showing
from tests.support.play import GM, PLAYER

# A skeletal Lich with Dark Warding: Invoke 3, Trick 2, Command 2, Scan 1, Skulk 1.
VESPER = [3, 8, 3]
# A rotten Reaver with Meat Shield: Smash 3, Command 2, Invoke 2, Scan 1, Trick 1.
GRIST = [5, 7, 2]
FIRST_DEFENSES = [1] * 6


async def gather(table):
    """Vesper is played from Volt's seat, and Grist from Brick's."""
    await table.gm.run("campaign start", game="undead", name="Harrowmere")
    await table.volt.run("character random", *VESPER, name="Vesper")
    await table.brick.run("character random", *GRIST, name="Grist")


async def begin(table):
    await gather(table)
    await table.gm.run("conquest setup", *FIRST_DEFENSES, theme="Doom")


def board(table):
    return showing(table.public(), Board)[-1]


def on_board(table):
    return event(board(table), Board)


def fronts(table):
    """The board's lines for them, by domain."""
    return {front.domain: front for front in on_board(table).fronts}


def report(table, *names):
    """The newest public report whose title has these names."""
    for message in reversed(table.public()):
        if any(mentions(each.title, *names) for each in events(message, Narrated)):
            return message
    raise AssertionError(f"no report of {names}")


def throw(message):
    """The one throw that a message reports."""
    [thrown] = next(each.throws for each in reversed(events(message, Narrated)) if each.throws)
    return thrown


class Crypt:
    """One of the Awakened, Mort, with 2 dots in Smash, Invoke, Horrify and Tinker.

    The GM does everything. Only the table's dice are scripted.
    """

    def __init__(self, calling="Lich", *known, house_rules=None, **sheet):
        self.campaign = UNDEAD_AWAKENING.new_campaign("Test", guild_id=1, channel_id=1)
        self.campaign.id, self.campaign.gms = 1, [GM]
        self.state = self.campaign.state
        self.state.house_rules = house_rules or {}
        self.conquest = self.state.conquest
        self._ids, self._secrets = count(), Random(0)
        self.mort = self.add("Mort", calling, *known, **sheet)
        self.sheet = self.mort.sheet
        self.do(founding.from_theme, "Doom", "corruption")
        self.conquest.raids = 1

    def add(self, name, calling="Lich", *known, **sheet):
        dots = dict.fromkeys(["smash", "invoke", "horrify", "tinker"], 2)
        made = Sheet(**{"calling": calling, "type": "rotten", "dots": dots, **sheet})
        made.abilities = list(known)
        who = UNDEAD_AWAKENING.new_character(name.lower(), name, PLAYER, made)
        self.campaign.characters[who.id] = who
        return who

    def gain(self, ability):
        self.conquest.front(ABILITIES[ability].source).abilities.append(ability)

    def play(self, rng=None):
        dice, secret = Dice(rng or ScriptedDice()), Dice(self._secrets)
        now, ids = datetime(2030, 1, 1, tzinfo=UTC), lambda: f"id{next(self._ids)}"
        return Play(UNDEAD_AWAKENING, self.campaign, GM, 1, now, dice, secret, ids)

    def do(self, rule, *arguments, dice=(), **options):
        """The rule must throw exactly these dice."""
        script = ScriptedDice(*dice)
        play = self.play(script)
        events = rule(play, *arguments, **options)
        UNDEAD_AWAKENING.react(play)
        assert not script.faces, f"{list(script.faces)} were never thrown"
        return events

    def roll(self, action, *dice, who=None, **options):
        return self.do(rolls.roll, who or self.mort, Attempt(action, **options), dice=dice)[0]

    def use(self, ability, choice=None, dice=()):
        return self.do(abilities.use, self.mort, ability, choice, dice=dice)[0]

    def move(self, move, *dice, choice=None, who=None):
        return self.do(moves.make, who or self.mort, move, choice, dice=dice)[0]

    def reach_conquest(self, *aftermath):
        """By way of a lost raid. A critical aftermath unless dice are given."""
        aftermath = aftermath or (6, 6)
        self.do(raids.launch, self.conquest.assault or "horror", "strike", as_zombies=True)
        for each in self.campaign.characters.values():
            each.sheet.zombie = None
        self.do(raids.finish, won=False)
        self.do(cycle.aftermath, len(aftermath), dice=aftermath)

    def end_conquest(self, *dice):
        for front in self.conquest.fronts.values():
            front.rolled = True
        self.conquest.threats_owed = []
        self.do(cycle.end_conquest, dice=dice)
