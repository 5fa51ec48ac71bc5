"""The cards of `/play`: with no campaign, for a player, and the list of every command."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.interactions.autocomplete import Command
from bot.ui import shortcuts
from bot.ui.cards import MAX_OPTIONS, PLAY, ROW_LENGTH, Button, Card, Menu, Option, Rows
from bot.ui.markdown import clip, dotted, escape
from bot.ui.registry import CardRegistry
from bot.ui.shortcuts import EVERY_OPTION, Moves, Shortcut
from cogs.shared.cards import actions
from rules.campaigns import characters, whereabouts
from rules.core.campaign import Character
from rules.core.play import AnyPlay, Wait
from rules.registry import GAMES

AS_PLAYER = "player"  # a GM's own character, in place of the desk
_WAITS_SHOWN = 3
_NAMES = 80

_NEW_CHARACTER = [
    Shortcut("Take a rolled character", "character random", asks=["name"], style="primary"),
    Shortcut("Make my own", "character create"),
]
SOMEONE_ELSE = Shortcut("Play someone else…", "character random", asks=["name"])
FOR_ANYONE = [
    Shortcut("Roll dice…", "roll", asks=["dice"], typed=["dice"], note="Such as 2d6+1"),
    Shortcut("The party", "character list"),
    Shortcut("Notes and handouts", "note list"),
    Shortcut("Search…", "note search", asks=["words"], note="The notes and the record"),
    Shortcut("The story so far", "session recap"),
]
X_CARD = Shortcut("✖️ X-card", "session xcard", note="Stops the scene. Nobody learns who asked")
LINES = Shortcut("Lines and veils", "session lines", note="Read them, or add one anonymously")
_BREAK = Shortcut("Call a break", "session pause", note="Freezes every timer. No reason needed")
_SHEET = Shortcut("Sheet", "character show")
_HELP = Shortcut("Help", "help")


def welcome(registry: CardRegistry) -> Card:
    games = [
        Shortcut(f"Run {game.title}", "campaign start", {"game": key})
        for key, game in GAMES.items()
    ]
    buttons = [each.button() for each in games]
    at_once = [each.play_now for each in registry.games.values() if each.play_now]
    return Card(
        title="Nobody is playing here yet",
        lines=[
            "**Play now** needs no GM and no rulebook: I run a rescue, for one to six players.",
            "Or pick a game, and you are its GM in this channel. Your friends join with a button.",
        ],
        rows=[at_once, buttons[:2], buttons[2:], [_HELP.button(), refresh()]],
    )


def for_player(play: AnyPlay, registry: CardRegistry) -> Card:
    feature = registry.games[play.game.key]
    hero, seat = feature.playing(play), AS_PLAYER if play.by_gm else ""
    alive = hero is not None and play.game.can_play(hero.sheet)
    if hero is None or not alive:
        moves = Moves(lines=["You need someone to play."], buttons=_NEW_CHARACTER)
    elif hero.away:
        back = Shortcut("Come back", "character away", {"back": True}, style="primary")
        moves = Moves(lines=["You are off stage."], buttons=[back])
    else:
        moves = _drawn_for(hero, feature.player_moves(play, hero))
    mine = [each for each in waits_in_view(play) if _is_for(play, each)][:_WAITS_SHOWN]
    first = [*wait_buttons(mine), *(each.button() for each in moves.buttons)]
    unseated = moves.buttons[ROW_LENGTH - len(mine) :]
    more = [
        *[X_CARD] * bool(seat),
        *unseated,
        LINES,
        *moves.more,
        *_other_characters(play, hero),
        *FOR_ANYONE,
    ]
    last = [
        *([_say(hero, seat).button(), _SHEET.drawn_for(hero.name).button()] if hero else []),
        Button(label="GM's desk", action=PLAY, prompt="") if seat else X_CARD.button(),
        everything(),
        refresh(seat),
    ]
    seats = ROW_LENGTH * (1 if len(moves.menus) > 1 else 2)
    seated = [*first[:ROW_LENGTH], *moves.own][:seats]
    rows: Rows = [
        *(seated[start : start + ROW_LENGTH] for start in range(0, len(seated), ROW_LENGTH)),
        *(row for name, some in moves.menus.items() for row in shortcuts.menu(name, some)),
        *shortcuts.menu("More…", [*more, *[_BREAK] * (not play.campaign.paused), _HELP]),
        last,
    ]
    return Card(
        title=escape(hero.name if hero else play.campaign.settings.name),
        lines=[
            *where_and_when(play, registry),
            *([feature.sheet_summary(hero.sheet)] if hero else []),
            *moves.lines,
            *_if_elsewhere(play, hero),
            *(
                f"⏳ **Waiting for {_whom(play, each, hero)}:** {_what(play, each)}"
                for each in mine
            ),
        ],
        rows=rows,
        portrait=hero.portrait if hero else None,
    )


def every_command(commands: Sequence[Command], group: str | None) -> Card:
    """A menu of the groups, and one of the commands in the group that was picked."""
    groups: dict[str, list[Command]] = {}
    for command in sorted(commands, key=lambda each: each.qualified_name):
        if command.name != "play":
            groups.setdefault(
                command.root_parent.name if command.root_parent else "other", []
            ).append(command)
    options = [
        Option(label=name.title(), value=name, note=", ".join(each.name for each in some))
        for name, some in groups.items()
    ]
    picked = (
        Shortcut(
            each.qualified_name.capitalize(),
            each.qualified_name,
            asks=[EVERY_OPTION],
            note=each.description,
        )
        for each in groups.get(group or "", [])
    )
    return Card(
        title="Everything else",
        lines=["Pick a subject, and then what to do."],
        rows=[
            Menu(placeholder="Subject…", action=actions.PLAY_ALL, options=options[:MAX_OPTIONS]),
            *shortcuts.menu(f"{(group or '').title()}…", picked),
        ],
    )


def where_and_when(play: AnyPlay, registry: CardRegistry) -> list[str]:
    scene = play.campaign.scenes.get(play.channel_id)
    line = dotted(
        "⏸️ **Paused**" if play.campaign.paused else None,
        *registry.games[play.game.key].setting(play),
        escape(scene.name) if scene else None,
    )
    return [line] if line else []


def waits_in_view(play: AnyPlay) -> list[Wait]:
    """A player learns nothing of a private thread by way of another channel."""
    hidden = set() if play.by_gm else set(play.campaign.private_threads) - {play.channel_id}
    return [
        each
        for each in play.game.waits(play)
        if each.channel_id not in hidden or _is_for(play, each)
    ]


def wait_line(play: AnyPlay, wait: Wait) -> str:
    names = escape(clip(", ".join(each.name for each in wait.characters), _NAMES))
    return f"⏳ **{names or 'You'}:** {_what(play, wait)}"


def wait_buttons(waits: Sequence[Wait]) -> list[Button]:
    """Two of a kind are told apart by whom they wait for."""
    kinds, buttons = Counter(each.what for each in waits), []
    for wait in waits:
        whose = f": {wait.characters[0].name}" if kinds[wait.what] > 1 and wait.characters else ""
        label = wait.what[:1].upper() + wait.what[1:] + whose
        buttons.append(
            Button(label=label, action=actions.PLAY_WAIT, args=wait.subject, style="primary")
        )
    return buttons


def everything() -> Button:
    return Button(label="Everything else…", action=actions.PLAY_ALL)


def refresh(seat: str = "") -> Button:
    """It comes last, since an answer in the card's place leads back to the last of these."""
    return Button(label="Refresh", action=PLAY, args=seat, prompt="")


def _drawn_for(hero: Character[Any], moves: Moves) -> Moves:
    def marked(some: Sequence[Shortcut]) -> list[Shortcut]:
        return [each.drawn_for(hero.name) for each in some]

    menus = {name: marked(some) for name, some in moves.menus.items()}
    return replace(moves, buttons=marked(moves.buttons), menus=menus, more=marked(moves.more))


def _say(hero: Character[Any], seat: str) -> Shortcut:
    """A GM would otherwise speak as the narrator."""
    say = Shortcut("Say…", "say")
    return replace(say, given={"as": hero.name}) if seat else say.drawn_for(hero.name)


def _is_for(play: AnyPlay, wait: Wait) -> bool:
    return any(characters.is_theirs(play, each) for each in wait.characters)


def _whom(play: AnyPlay, wait: Wait, hero: Character[Any] | None) -> str:
    theirs = [each for each in wait.characters if characters.is_theirs(play, each)]
    if hero and [each.id for each in theirs] == [hero.id]:
        return "you"
    return escape(clip(", ".join(each.name for each in theirs), _NAMES))


def _what(play: AnyPlay, wait: Wait) -> str:
    elsewhere = wait.channel_id != play.channel_id and wait.channel_id > 0
    return escape(wait.what) + (f" in <#{wait.channel_id}>" if elsewhere else "")


def _if_elsewhere(play: AnyPlay, hero: Character[Any] | None) -> list[str]:
    scene = whereabouts.scenes(play).get(hero.id, play.channel_id) if hero else play.channel_id
    return [f"You are in <#{scene}>."] if scene != play.channel_id and scene > 0 else []


def _other_characters(play: AnyPlay, hero: Character[Any] | None) -> list[Shortcut]:
    theirs = (each for each in characters.on_stage(play) if characters.is_theirs(play, each))
    others = [each for each in theirs if not hero or each.id != hero.id][:_WAITS_SHOWN]
    return [Shortcut(f"Play {e.name}", "character switch", {"character": e.name}) for e in others]
