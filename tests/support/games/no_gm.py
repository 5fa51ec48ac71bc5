"""A game with no GM, in memory, with dice that a test can script."""

import json
from functools import partial

from benchmarks.self_play import Table
from rules.games.superdead.director import choosing
from rules.games.superdead.director.acts import party
from rules.games.superdead.model.sheet import Power
from tests.support.dice import ScriptedDice
from tests.support.play import kit


class Story(Table):
    """Each hero has every score at 5, Strength +3, a knife and one meal."""

    def __init__(self, players=1, page=None, seed=0):
        super().__init__(seed, players)
        self.rng, self.secret_rng = ScriptedDice(), ScriptedDice()
        self.rng.free = self.secret_rng.free = True
        for hero in self.heroes:
            hero.sheet.scores = dict.fromkeys(hero.sheet.scores, 5)
            hero.sheet.powers, hero.sheet.background = [Power.new("Strength", 3)], ""
            hero.sheet.gear = kit("Knife", "Rations")
        if page:
            self.turn_to(page)

    @property
    def state(self):
        return self.campaign.state

    @property
    def story(self):
        return self.state.story

    @property
    def heroes(self):
        return party.heroes(self.play())

    @property
    def hero(self):
        return self.heroes[0]

    def hero_of(self, member):
        return next(each for each in self.heroes if each.owner_id == member)

    def turn_to(self, *pages, secret=()):
        self.story.pages = list(pages)
        return self.do(lambda _: [], by=None, secret=secret)

    def do(self, rule, *dice, by=1, secret=(), **options):
        self.rng.faces.extend(dice)
        self.secret_rng.faces.extend(secret)
        events = self.act(by, partial(rule, **options))
        assert not [*self.rng.faces, *self.secret_rng.faces], "a scripted die was never thrown"
        return events

    def direct(self, rule, *dice, secret=(), **options):
        return self.do(lambda p: rule(party.as_director(p), **options), *dice, secret=secret)

    def offer(self, label):
        return next(each for each in self.scene.offers if label in each.label)

    def choose(self, label, *dice, by=1, secret=(), surge=0):
        pressed = {"serial": self.story.serial, "key": self.offer(label).key, "surge": surge}
        return self.do(choosing.choose, *dice, by=by, secret=secret, **pressed)


def only(events, kind):
    return [each for each in events if isinstance(each, kind)]


def give_power(table, seat, name, rank):
    powers = json.dumps([Power.new(name, rank).model_dump(mode="json")])
    change = "sheet = json_set(sheet, '$.powers', json(?))"
    here = "campaign_id IN (SELECT id FROM campaign WHERE channel_id = ?)"
    query = f"UPDATE character SET {change} WHERE owner_id = ? AND {here}"
    table.sql(query, powers, seat.id, seat.channel.id)
