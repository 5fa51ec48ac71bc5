"""Games with no GM, played by policies through the pure rules: how often the rescue is made.

python -m benchmarks.self_play [runs]
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from random import Random
from statistics import median

from rules.campaigns import timers
from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.play import Play
from rules.games.superdead.combat import decisions, orders, showdowns
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.director import choosing, joining, view
from rules.games.superdead.director.acts import battles, party
from rules.games.superdead.director.scenes import pages
from rules.games.superdead.director.scenes.endings import TheEnd
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.harm import death, defences, standing_orders, wounds
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.sheet import MAX_DISFIGUREMENTS, MAX_WOUNDS
from rules.games.superdead.model.state import Hero, SuperPlay

Rule = Callable[[SuperPlay], list[Event]]
A_PRESS = timedelta(seconds=10)
MORNING, AFTERNOON = 6 * HOUR, 14 * HOUR  # between which it will set out from home
CHANNEL = 10**17


class Table:
    """A campaign in memory, with what the pipeline does around each action."""

    def __init__(self, seed: int, players: int = 1) -> None:
        self.rng, self.secret_rng = Random(seed), Random(f"secret {seed}")
        self.campaign = SUPER_DEAD.new_campaign("", guild_id=1, channel_id=CHANNEL)
        self.campaign.id = 1
        self.now, self._ids = datetime(2030, 1, 1, tzinfo=UTC), count()
        self.events: list[Event] = []
        self.players, self.presses = range(1, players + 1), 0
        for member in self.players:
            self.press(member, joining.start if member == 1 else joining.join)

    def play(self, member: int | None = None) -> SuperPlay:
        dice = Dice(self.rng), Dice(self.secret_rng)
        return Play(
            SUPER_DEAD,
            self.campaign,
            member,
            CHANNEL,
            self.now,
            *dice,
            lambda: f"{next(self._ids):x}",
        )

    def act(self, member: int | None, rule: Rule) -> list[Event]:
        play = self.play(member)
        events = SUPER_DEAD.director(play, [*rule(play), *SUPER_DEAD.react(play)])
        self.events += events
        return events

    def press(self, member: int, rule: Rule) -> list[Event]:
        self.presses += 1
        return self.act(member, rule)

    def wait(self, time: timedelta) -> None:
        """Real time passes, and timers fire as they come due."""
        while True:
            running = [t for t in self.campaign.timers.values() if not (t.frozen or t.beats)]
            first = min(running, key=lambda timer: timer.left, default=None)
            gone = min(time, first.left) if first else time
            for timer in running:
                timer.left -= gone
            self.now, time = self.now + gone, time - gone
            if first is None or first.left > timedelta():
                return
            self.act(None, partial(timers.fire, timer=first))

    @property
    def scene(self) -> view.SceneShown | None:
        found = pages.at_hand(self.play())
        return view.show(self.play(), found[1]) if found else None

    @property
    def endings(self) -> list[TheEnd]:
        return [each for each in self.events if isinstance(each, TheEnd)]


@dataclass(frozen=True)
class Policy:
    """Careful takes the best chance that is quiet. Loud differs only in taking any loud way."""

    loud: bool = False

    def next_press(self, table: Table) -> tuple[int, Rule]:
        return next(self._presses(table, table.play()))

    def _presses(self, table: Table, play: SuperPlay) -> Iterator[tuple[int, Rule]]:
        heroes = party.heroes(play)
        for member in set(table.players) - {hero.owner_id for hero in heroes}:
            yield member, joining.join
        for hero in heroes:
            if rule := harm_to_answer(play, hero):
                yield hero.owner_id, rule
        if fight := battles.under_way(play):
            for hero in battles.awaited(play, fight):
                yield hero.owner_id, _in_a_fight(play, fight, hero)
        elif scene := table.scene:
            yield self._choose(scene, {hero.name: hero.owner_id for hero in heroes})

    def _choose(self, scene: view.SceneShown, players: dict[str, int]) -> tuple[int, Rule]:
        anyone = players[scene.waiting_for[0]] if scene.waiting_for else min(players.values())
        bed = [each for each in scene.offers if each.label.startswith("Sleep")]
        late = bed and not MORNING <= scene.time % DAY < AFTERNOON
        ranked = []
        for offer in bed if late else scene.offers:
            best = max(offer.chances, key=lambda each: each.plain, default=None)
            sure = 101 * self.loud if offer.loud else 100 * (offer.way == "gear")
            ranked.append(
                (best.plain if best else sure, players[best.name] if best else anyone, offer)
            )
        _, member, offer = max(ranked, key=lambda each: (each[0], self.loud or not each[2].loud))
        return member, partial(choosing.choose, serial=scene.serial, key=offer.key)


def harm_to_answer(play: SuperPlay, hero: Hero) -> Rule | None:
    """It soaks only to avoid a fifth wound, and lives with a scar while it can."""
    if hero.sheet.dying:
        spent = len(hero.sheet.disfigurements) >= MAX_DISFIGUREMENTS
        return partial(death.accept_death if spent else death.disfigure, hero=hero)
    for hit in wounds.waiting_for(play, hero):
        armoured = defences.armour_choices(hero.sheet, hit)[0]
        defence = standing_orders.soaking(hero.sheet, armoured, armoured.track - MAX_WOUNDS)
        return partial(_meet, hero=hero, hit=hit, defence=defence)
    return None


def _meet(play: SuperPlay, hero: Hero, hit: wounds.Hit, defence: defences.Defence) -> list[Event]:
    return decisions.after_hit(play, hit, wounds.meet(play, hero, hit, defence))


def _in_a_fight(play: SuperPlay, fight: Fight, hero: Hero) -> Rule:
    ground = Ground(play, fight)
    if hero.id in fight.lunges:
        return partial(decisions.dodge, fight=fight)
    if fight.showdown and fight.showdown.turn:
        return partial(showdowns.act, fight=fight, power_name=None)
    if fight.showdown:
        return partial(showdowns.pass_turn, fight=fight, name=next(iter(fight.foes)))
    outnumbered = sum(each.count for each in ground.zombies) > len(ground.party)
    move = (
        "run"
        if ground.hordes
        else "sprint"
        if outnumbered
        else "hold"
        if ground.zombies
        else "advance"
    )
    choice = move if fight.phase == "movement" else "attack"
    return partial(orders.declare, fight=fight, serial=fight.serial, choice=choice)


def play_on(table: Table, policy: Policy, until: Callable[[Table], object]) -> Table:
    while not until(table):
        table.press(*policy.next_press(table))
        table.wait(A_PRESS)
    return table


def is_over(table: Table) -> bool:
    return party.story(table.play()).over


def measure(runs: int) -> None:
    print(f"{'Heroes':<7} {'Play':<8} {'Rescues':>8} {'Median presses':>15}  Endings, of {runs:,}")
    for players in (1, 2, 4):
        for name, policy in {"careful": Policy(), "loud": Policy(loud=True)}.items():
            tables = (play_on(Table(seed, players), policy, is_over) for seed in range(runs))
            results = [(table.endings[0], table.presses) for table in tables]
            rescues = sum(end.rescue for end, _ in results) / runs
            presses = median(presses for _, presses in results)
            endings = dict(Counter(end.name for end, _ in results).most_common())
            print(f"{players:<7} {name:<8} {rescues:>8.1%} {presses:>15.0f}  {endings}", flush=True)


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else 1000)
