"""People who play at random, with whatever commands, suggestions and buttons the bot offers."""

from random import Random

from discord import AppCommandOptionType as Kind
from simcord.components import walk_components

from tests.support.table import controls
from tests.support.tour import leaf_commands

# These end the game, or leave no mark on it.
_SKIPPED = ("campaign", "help", "macro", "odds", "privacy", "character import", "character export")
_WORDS = ["Rope", "Renée's", "2", "1d6", "3 shamblers", "20m", "1 Dogs; 2 Cats", "<b>*x*</b>"]


class RandomPlay:
    def __init__(self, table, game, seed):
        self.table, self.game, self.rng = table, game, Random(seed)
        self.channels = [table.channel]
        table.dice.free = True
        table.dice.seed(seed)
        every = leaf_commands(table.env.bot)
        own = [each for each in every if each.binding.game and each.binding.game.key == game]
        shared = [each for each in every if each.binding.game is None]
        self.commands = [
            each for each in [*own, *own, *shared] if not each.qualified_name.startswith(_SKIPPED)
        ]

    async def begin(self):
        await self.table.gm.run("campaign start", game=self.game)

    async def gather(self):
        """Characters, and a public and a private thread to split up in."""
        table = self.table
        for seat, name in [(table.volt, "Volt"), (table.brick, "Brick"), (table.brick, "Wisp")]:
            await seat.run("character random", name=name)
        for private in (False, True):
            self.channels.append(
                await table.thread("aside", table.volt, table.brick, private=private)
            )

    async def step(self):
        table, rng = self.table, self.rng
        seat = rng.choice([table.gm, table.gm, table.volt, table.brick]).at(
            rng.choice(self.channels)
        )
        if rng.random() < 0.05:
            await table.wait(minutes=rng.choice([1, 10]))
        elif rng.random() < 0.5 and (cards := self._cards(seat)):
            await self._press(seat, rng.choice(cards[-4:]))
        else:
            await self._command(seat, rng.choice(self.commands))

    async def options_for(self, seat, command, chance=0.25):
        """None if a required one can't be made up."""
        options = {}
        for option in command.parameters:
            if option.required or (self.rng.random() < chance and option.name != "rolled"):
                value = await self._value(seat, command, option, options)
                if value is not None:
                    options[option.display_name] = value
                elif option.required:
                    return None
        return options

    def _cards(self, seat):
        backend = self.table.env.backend
        shown = [*self.table.messages(seat.channel), *seat.dms]
        return [
            card
            for card in sorted(shown, key=lambda card: card.id)[-30:]
            if controls(card) and backend.get_message(card.channel_id, card.id).visible_to(seat.id)
        ]

    async def _command(self, seat, command):
        if (options := await self.options_for(seat, command)) is not None:
            await self._follow(seat, await seat.invoke(command.qualified_name, **options))

    async def _value(self, seat, command, option, filled):
        rng = self.rng
        if option.choices:
            return rng.choice(option.choices).value
        if option.autocomplete:
            found = await seat.suggestions(command.qualified_name, option.display_name, **filled)
            if found:
                return rng.choice(list(found.values()))
        match option.type:
            case Kind.string:
                return rng.choice([word for word in _WORDS if len(word) <= option.max_value])
            case Kind.integer:
                low = max(option.min_value or 0, -3)
                return rng.randint(low, min(option.max_value or 6, low + 12))
            case Kind.boolean:
                return rng.random() < 0.5
            case Kind.user:
                return rng.choice([self.table.volt, self.table.brick]).member
        return None

    async def _press(self, seat, card, depth=0):
        control, hand = self.rng.choice(controls(card)), seat._hand(card)
        if "options" in control:
            picks = self.rng.sample(control["options"], control["min_values"] or 1)
            values = [option["value"] for option in picks]
            result = await hand.select(card, values, custom_id=control["custom_id"])
        else:
            result = await hand.click(card, custom_id=control["custom_id"])
        await self._follow(seat, result, hand, depth)

    async def _follow(self, seat, result, hand=None, depth=0):
        if form := result.modal:
            fields = [each for each in walk_components(form["components"]) if "custom_id" in each]
            answers = {
                each["custom_id"]: [each["options"][0]["value"]]
                if "options" in each
                else (each.get("value") or each.get("placeholder") or self.rng.choice(_WORDS))[
                    : each["max_length"]
                ]
                for each in fields
            }
            result = await (hand or seat.member).submit_modal(result, answers)
        card = self.table.answer_to(result)
        if depth < 3 and card and card.ephemeral and controls(card):
            await self._press(seat, card, depth + 1)
