"""The buttons and menus on a fight's cards."""

import discord

from bot.app.cog import on_press
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Press
from cogs.games.superdead.combat.cog import FightCog, rest_of
from rules.core.events import Event
from rules.games.superdead.combat import hordes, orders, phases, roster
from rules.games.superdead.combat.battlefield import board, positions
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.state import SuperPlay


class FightPresses(FightCog):
    @on_press("fight.declare")
    async def declare(self, interaction: discord.Interaction, press: Press) -> None:
        serial, choice = rest_of(press)
        await self.on_fight(
            interaction, press, lambda play, fight: orders.declare(play, fight, int(serial), choice)
        )

    @on_press("fight.resolve")
    async def resolve(self, interaction: discord.Interaction, press: Press) -> None:
        tick = int(rest_of(press)[0])
        await self.on_fight(
            interaction, press, lambda play, fight: phases.resolve(play, fight, tick), GM_ONLY
        )

    @on_press("fight.screen")
    async def screen(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(
            interaction,
            lambda play: self.bot.registry.draw(
                board.screened(play, positions.by_id(play, press.args))
            ),
            GM_ONLY,
        )

    @on_press("fight.panel")
    async def open_panel(self, interaction: discord.Interaction, press: Press) -> None:
        def panel(play: SuperPlay) -> Card:
            fight_id, key, page, *_ = [*press.args.split(","), *press.values, "", ""]
            fight = positions.by_id(play, fight_id)
            fighter = orders.commanded(play, fight, key) if key else orders.speaker(play, fight)
            return self.bot.registry.draw(orders.panel(play, fight, fighter, int(page or 0)))

        await self.show(interaction, panel)

    @on_press("fight.dial")
    async def turn_dial(self, interaction: discord.Interaction, press: Press) -> None:
        key, page, name = rest_of(press)

        def adjust(play: SuperPlay, fight: Fight) -> list[Event]:
            return orders.adjust(
                play, fight, orders.commanded(play, fight, key), name, press.values, int(page)
            )

        await self.on_fight(interaction, press, adjust)

    @on_press("fight.super")
    async def call_super_phase(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(interaction, press, orders.call_super_phase)

    @on_press("fight.expose")
    async def expose(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: orders.expose(play, fight, press.values[0]),
            GM_ONLY,
        )

    @on_press("fight.free_shot")
    async def take_free_shot(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(interaction, press, orders.take_free_shot)

    @on_press("fight.dodge")
    async def dodge(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(
            interaction, press, lambda play, fight: phases.dodge(play, _current(fight, press))
        )

    @on_press("fight.pay")
    async def pay_for_duel(self, interaction: discord.Interaction, press: Press) -> None:
        hero_id = rest_of(press)[1]
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: phases.pay_for_duel(
                play, _current(fight, press), hero_id, press.values[0]
            ),
        )

    @on_press("fight.injury")
    async def name_injury(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: phases.name_injury(play, fight, rest_of(press)[0]),
        )

    @on_press("fight.wild")
    async def rule_on_wild_surge(self, interaction: discord.Interaction, press: Press) -> None:
        strikes = rest_of(press)[1] == "1"
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: phases.rule_on_wild_surge(
                play, _current(fight, press), strikes=strikes
            ),
            GM_ONLY,
        )

    @on_press("fight.devour")
    async def rule_on_devouring(self, interaction: discord.Interaction, press: Press) -> None:
        devoured = rest_of(press) == ["1"]
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: phases.rule_on_devouring(play, fight, devoured=devoured),
            GM_ONLY,
        )

    @on_press("fight.reveal")
    async def reveal(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: roster.reveal(play, fight, rest_of(press)[0]),
            GM_ONLY,
        )

    @on_press("fight.remove")
    async def remove(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: roster.remove(play, fight, rest_of(press)[0]),
            GM_ONLY,
        )

    @on_press("fight.merge")
    async def merge(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(interaction, press, hordes.merge, GM_ONLY)

    @on_press("fight.close_in")
    async def close_in(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: hordes.close_in(play, fight, rest_of(press)[0]),
            GM_ONLY,
        )

    @on_press("fight.end")
    async def end(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(interaction, press, roster.end, GM_ONLY)

    @on_press("zombie.fight")
    async def fight_the_arrivals(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.act(
            interaction, lambda play: roster.start(hordes.still_here(play), [], []), GM_ONLY
        )

    @on_press("zombie.flee")
    async def flee_the_arrivals(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.act(
            interaction, lambda play: hordes.flee(hordes.still_here(play), obvious=False), GM_ONLY
        )


def _current(fight: Fight, press: Press) -> Fight:
    return phases.at_mark(fight, rest_of(press)[0])
