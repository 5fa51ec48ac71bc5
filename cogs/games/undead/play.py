"""What `/play` offers in Undead Awakening: only what could be done just now."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import get_args

from bot.ui.cards import Button
from bot.ui.markdown import dotted
from bot.ui.shortcuts import Moves, Shortcut
from cogs.games.undead.cards import actions, offers
from cogs.games.undead.cards.board import TITLES, button
from cogs.games.undead.cards.pickers import USES_OF_ACTIONS
from cogs.games.undead.cards.tray_picks import CRAFTS
from cogs.kit.boards import reusable_button
from rules.games.undead import next_steps
from rules.games.undead.conquest import cycle
from rules.games.undead.heroes import allowed, compels
from rules.games.undead.model.book import ACTIONS, DOMAINS, Step
from rules.games.undead.model.reports import Offer
from rules.games.undead.model.state import Awakened, Theme, UndeadPlay
from rules.games.undead.rolls import crafts, odds, rolls, throws
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import candle
from rules.games.undead.world.factions import UNDER_WAY

# Nearly always open, so they give way to whatever the moment calls for.
_USUAL: tuple[Step, ...] = ("use", "resist", "harm", "shield")
_FORTUNE = Shortcut("Leave it to fortune…", "undead fortune", asks=["dice", "question"])
_BOARD = Shortcut("Show the board", "conquest board")


def setting(play: UndeadPlay) -> list[str]:
    state = play.state
    if state.conquest.phase == "unset":
        return []
    look = candle.look(state)
    burnt = [f"{look.name} {candle.reading(state)}"] if state.candles else []
    return [f"{look.icon} {TITLES[state.conquest.phase]}", *burnt]


def player_moves(play: UndeadPlay, who: Awakened) -> Moves:
    steps = sorted(next_steps.open_to(play, who), key=lambda step: step in _USUAL)
    own = offers.buttons(Offer(step=step, character_id=who.id) for step in steps)
    risks = [*_domains(play), *_resistances(play, who), *_deeds(play, who)]
    return Moves(
        own=_in_place([*own, *[_clocks()] * bool(play.state.clocks)]),
        menus={"Roll at once…": risks},
        more=[*[_BOARD] * (play.state.conquest.phase != "unset"), _FORTUNE],
    )


def gm_moves(play: UndeadPlay) -> Moves:
    conquest = play.state.conquest
    step, under_way = conquest.step, conquest.phase in UNDER_WAY
    if conquest.phase == "unset":
        themes = [
            Shortcut(f"Begin: {theme}", "conquest setup", {"theme": theme})
            for theme in get_args(Theme)
        ]
        return Moves(
            lines=["Begin from a theme's ready-made world, or write your own."],
            buttons=[*themes, Shortcut("Write my own…", "conquest setup")],
            more=[_FORTUNE],
        )
    own = [
        (conquest.raiding, button(step, "Run the raid…", "desk", opens=True)),
        (compels.open_to_compels(play), button(step, "Compel…", "compel", opens=True)),
        (True, button(step, "Adventurers…", "adventurers", opens=True)),
        (True, _clocks()),
    ]
    defense = ["domain", "do", "name"]
    more = [
        (True, _BOARD),
        (True, _FORTUNE),
        (True, Shortcut("Give recovery…", "undead recover", asks=["character"])),
        (under_way, Shortcut("Turn the tide…", "conquest tide", asks=["domain", "do", "threat"])),
        (under_way, Shortcut("A defense…", "conquest defense", asks=defense, typed=["name"])),
    ]
    return Moves(
        own=_in_place(each for applies, each in own if applies),
        buttons=[Shortcut("Ask a roll…", "gm ask", asks=["attribute"])],
        more=[shortcut for applies, shortcut in more if applies],
    )


def _clocks() -> Button:
    return reusable_button("Clocks…", actions.CLOCKS, "list")


def _in_place(buttons: Iterable[Button]) -> list[Button]:
    """What they open takes the place of the card."""
    return [each.model_copy(update={"keeps_card": False}) for each in buttons]


def _domains(play: UndeadPlay) -> list[Shortcut]:
    return [
        Shortcut(
            f"Roll {domain.title()} · {odds.of_a_domain(play, domain):.0%}",
            "conquest roll",
            {"domain": domain},
            note="To remove a defense. Make your moves first",
        )
        for domain in DOMAINS
        if not allowed.objection(play, partial(cycle.check_rollable, domain=domain))
    ]


def _resistances(play: UndeadPlay, who: Awakened) -> list[Shortcut]:
    deadly = who.sheet.imperilled
    return [
        offer
        for action in (ACTIONS if deadly or who.sheet.stumble else ())
        for offer in _roll(
            play,
            who,
            Attempt(action, "resist", against_death=deadly),
            Shortcut(
                f"Resist with {action.title()}",
                "undead resist",
                {"action": action, **({"death": True} if deadly else {})},
            ),
        )
    ]


def _deeds(play: UndeadPlay, who: Awakened) -> list[Shortcut]:
    tried = [
        (Attempt(a), Shortcut(a.title(), "undead roll", {"action": a}, note=USES_OF_ACTIONS[a]))
        for a in ACTIONS
    ]
    for kind, action in CRAFTS.items():
        verb = "cast" if kind == "spell" else "brew"
        tried += [
            (
                Attempt(action, kind, tier=tier),
                Shortcut(f"{verb.title()} a tier {tier} {kind}", f"undead {verb}", {"tier": tier}),
            )
            for tier in crafts.tiers(play, who, kind, throws.body(who, None))
        ]
    return [offer for attempt, shortcut in tried for offer in _roll(play, who, attempt, shortcut)]


def _roll(play: UndeadPlay, who: Awakened, attempt: Attempt, shortcut: Shortcut) -> list[Shortcut]:
    """With its chances, unless it would be refused."""
    if allowed.objection(play, lambda each: rolls.check(each, who, attempt)):
        return []
    works, succeeds = odds.of_a_roll(play, who, attempt)
    note = dotted(shortcut.note, f"{succeeds:.0%} for a full success")
    return [replace(shortcut, label=f"{shortcut.label} · {works:.0%}", note=note)]
