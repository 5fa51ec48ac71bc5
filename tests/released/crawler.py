"""People who try whatever is new on a card, see where it leads, and take it back."""

from tests.support.releases import (
    ENDINGS,
    action_of,
    controls_in,
    fill_in,
    hand_for,
    put_back,
    use,
)
from tests.support.table import controls, labels

_LEFT_ALONE = {*ENDINGS, "why", "details", "run", "play", "gm.undo", "help.topic", "timer.delay"}
_STEPS = "SELECT count(*) FROM journal WHERE kind = 'step'"  # which undo can take back


class Crawler:
    """Each step is real play that stands, and is followed by a crawl of what it showed."""

    def __init__(self, table, witness):
        self.table, self.witness = table, witness
        self._tried = set(_LEFT_ALONE)

    async def run(self, seat, command, *dice_faces, **options):
        await seat.run(command, *dice_faces, **options)
        await self.crawl()

    async def press(self, seat, label, *dice_faces):
        await seat.press(self.holding(seat, label), label, *dice_faces)
        await self.crawl()

    def holding(self, seat, label):
        shown = sorted([*self.table.messages(seat.channel), *seat.dms], key=lambda each: each.id)
        return [each for each in shown if label in labels(each)][-1]

    async def crawl(self):
        """Each action is tried once, since every try adds to the database that is kept."""
        offers = []
        for card in self.witness.fresh():
            for control in controls_in(card):
                if action_of(control) not in self._tried:
                    self._tried.add(action_of(control))
                    offers.append((card, control))
        for offer in offers:
            await self._try(*offer)

    async def _try(self, card, control):
        table = self.table
        seats = [table.gm] if control.get("label", "").startswith("GM") else [table.volt, table.gm]
        for hand in dict.fromkeys(hand_for(table, card, seat.member) for seat in seats):
            before = table.sql(_STEPS)
            result = await use(hand, put_back(table, card), control)
            if result.modal:
                result = await fill_in(hand, result)
            acted = table.sql(_STEPS) != before
            led_on = acted or (result.response and controls(result.response))
            await self.crawl()
            if acted:
                await self._undo()
            if led_on:
                break

    async def _undo(self):
        offer = await self.table.gm.run("gm undo")
        if "Undo" in labels(offer):
            await self.table.gm.press(offer, "Undo")
        self.witness.fresh()
