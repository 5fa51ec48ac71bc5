"""Plays a scene, and after each step tries whatever is new, times it, and takes it back."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.everything import commands
from benchmarks.everything.full_campaigns import FullCampaign
from benchmarks.everything.real_table import Hand, RealSeat, RealTable, Result, Shown, Start
from benchmarks.everything.rewinding import Database, rewound
from benchmarks.meter import Cost, Meter
from bot.ui.cards import Tone
from tests.released.crawler import Crawler as ScenesCrawler
from tests.support.loopback.interactions import Interaction
from tests.support.loopback.world import Member
from tests.support.releases import action_of, fill_in, use
from tests.support.table import controls

_TRIES = 4  # in a scene, at a button that keeps being refused
_FOR_GOOD = {"campaign.delete", "privacy.erase"}  # these reach the record, which isn't rewound
# For the forms whose own suggestions would be refused.
_TYPED = {
    "armies.notches": ["2"],
    "bite.change": ["40m"],
    "conquest.found": ["A comet", "Knights", "Priests", "Merchants", "horde"],
    "npc.save": ["Boss", "foe", "Criminal"],
    "squad.attack_with": ["", "", "no", "no"],
    "squad.change": ["3"],
    "squad.paper": ["Cy", "d10 d8 d6 d4", "Shotgun, weapon", "Leathers, armour"],
    "squad.task_with": ["health", "average", "0"],
    "undead.paper": ["Mould", "Hivemind, fungal, Venom", "scan, smash, trick"],
}
_ANSWERS = {form: {f"answer{n}": e for n, e in enumerate(typed)} for form, typed in _TYPED.items()}


def is_refused(asked: Interaction) -> bool:
    answer = asked.follow_ups[0] if asked.follow_ups else asked.original
    if answer is None or not answer.ephemeral or not (embeds := Shown(answer).embeds):
        return False
    warns = embeds[0].colour and embeds[0].colour.value == Tone.WARNING.value
    return bool(warns and not embeds[0].title) or "Allow anyway" in answer.buttons


class Crawler(ScenesCrawler):
    """With `full`, each try is made in a campaign that has been filled to its limits."""

    def __init__(
        self, meter: Meter, stored: Database, full: Mapping[str, FullCampaign], seed: int
    ) -> None:
        self.meter, self._stored, self._full, self._seed = meter, stored, full, seed
        self.witness, self.at_the_limits = self, bool(full)
        self._asked_by: dict[int, Member] = {}
        self.costs: list[Cost] = []
        self.reached: set[str] = set()  # what was carried out, and not only refused
        self._done: set[str] = set()

    async def play(self, scene: Callable[[RealTable, "Crawler"], Awaitable[None]]) -> None:
        self._stored.leave_the_past_alone()
        self.table = RealTable(self.meter, self._stored, self._step)
        self._scene, self._steps, self._filled = scene.__name__, 0, False
        self._versions, self._tries = {}, Counter()
        await scene(self.table, self)
        await self.try_commands()

    def start_afresh(self) -> None:
        """From here, what an earlier scene has timed is timed again."""
        self._done.clear()

    def crowd_in(self) -> None:
        """For the rest of the scene, so that its own steps meet the crowd."""
        self._fill()
        self.start_afresh()

    def _fill(self) -> None:
        for campaign_id, lender in self._lender():
            lender.lend_the_rest(campaign_id)
            self._filled = True

    def fresh(self) -> list[Shown]:
        """The messages that were posted or edited since this was last asked."""
        shown = [each for place in self.table.channels for each in self.table.messages(place)]
        seen, self._versions = self._versions, {each.id: len(each.versions) for each in shown}
        return [each for each in shown if seen.get(each.id) != len(each.versions)]

    async def crawl(self) -> None:
        for card in self.fresh():
            for control in controls(card):
                key = control["custom_id"][0] + (action := action_of(control))
                if not (key in self._done or action in _FOR_GOOD or self._tries[key] >= _TRIES):
                    self._tries[key] += 1
                    await self._try(key, partial(use, message=card, control=control), card)

    async def try_commands(self) -> None:
        """Each as a GM and as a player, with the fewest options and with all of them."""
        for name, options in commands.offered_in(self.table):
            for seat in [] if f"/{name}" in self._done else self.table.seats[:2]:
                hand = replace(seat.member, step=self._timed)
                async with self._aside():
                    ways = await commands.ways_to_fill_in(hand, name, options)
                for given in ways:
                    await self._attempt(f"/{name}", partial(_slash, name, given), seat)

    async def _try(self, key: str, attempt: Callable[[Hand], Any], card: Shown) -> None:
        asked = self._asked_by.get(card.interaction_id) if card.ephemeral else None
        reader = asked or card.channel.reader
        for seat in self.table.seats:
            if reader in (None, seat.member.member) and await self._attempt(key, attempt, seat):
                return

    async def _attempt(self, key: str, attempt: Callable[[Hand], Any], seat: RealSeat) -> bool:
        hand = replace(seat.member, step=self._timed)
        async with self._aside():
            result: Result = await attempt(hand)
            if result.modal:
                result = await _fill_in(result, hand)
            if worked := not is_refused(result.asked):
                self._done.add(key)
            await self.crawl()
        return worked

    async def _step(self, name: str, start: Start) -> Interaction:
        """A step of the scene. It is small, and alike for any seed, to stay on course."""
        self._steps += 1
        if self._full and not self._filled and name not in _FOR_GOOD and "(form)" not in name:
            async with self._aside():
                await self._timed(name, start, self.table.faces)
        asked = await self._timed(name, start, self.table.faces, f"{self._scene} {self._steps}")
        for campaign_id, lender in self._lender():
            lender.lend_record(campaign_id)
        if asked and asked.form:
            seat = next(each for each in self.table.seats if each.id == asked.member.id)
            await self._attempt(action_of(asked.form), partial(_fill_in, Result(asked)), seat)
        await self.crawl()
        return asked

    async def _timed(
        self, name: str, start: Start, faces: tuple[int, ...] = (), seed: str = ""
    ) -> Interaction:
        await self.meter.load_dice(faces, seed or f"{self._seed} {len(self.costs)}")
        asked = await self.meter.time(name, start)
        self.costs.append(replace(self.meter.costs.pop(), name=f"{name} in {self._scene}"))
        if asked:
            self._asked_by[asked.id] = asked.member
            if not is_refused(asked):
                self.reached.add(name)
        return asked

    @asynccontextmanager
    async def _aside(self) -> AsyncIterator[None]:
        filled, versions = self._filled, self._versions
        with self._stored.rewound(), rewound(self.table.channels):
            if not filled:
                self._fill()
            yield
        self._filled, self._versions = filled, versions

    def _lender(self) -> Iterator[tuple[int, FullCampaign]]:
        here = "SELECT id, game FROM campaign WHERE guild_id = ? LIMIT 1"
        for campaign_id, game in self._stored.sql(here, self.table.channel.guild.id):
            if game in self._full:
                yield campaign_id, self._full[game]


async def _slash(name: str, given: Mapping[str, Any], hand: Hand) -> Result:
    return await hand.slash(hand.table.channel, name, **given)


async def _fill_in(opened: Result, hand: Hand) -> Result:
    answers = _ANSWERS.get(action_of(opened.modal))
    return await (hand.submit_modal(opened, answers) if answers else fill_in(hand, opened))
