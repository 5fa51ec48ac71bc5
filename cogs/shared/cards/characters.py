"""The cards for characters, around the lines that their game draws."""

from collections.abc import Mapping
from typing import Any

from bot.ui.cards import PLAY_BUTTON, Card, Tone
from bot.ui.markdown import clip, dotted, escape
from bot.ui.registry import CardRegistry
from cogs.kit.paging import paged
from cogs.shared.cards import actions
from rules.campaigns import absences, characters, portraits
from rules.core.campaign import NOBODY, Character
from rules.core.play import AnyPlay
from rules.transfer import character_files

_A_PAGE = 10
_SHOWN_VALUE = 900


def sheet(game: str, character: Character[Any], registry: CardRegistry) -> Card:
    return Card(
        title=escape(character.name),
        lines=registry.games[game].sheet(character.sheet),
        status=f"Played by {_seat(character)}",
        portrait=character.portrait,
    )


def shown(event: characters.SheetShown, registry: CardRegistry) -> Card:
    controls = registry.games[event.game].sheet_controls
    rows = controls(event.character) if event.playable else []
    card = sheet(event.game, event.character, registry)
    return card.but(rows=rows, status=dotted(event.note, card.status))


def introduced(event: characters.Introduced, registry: CardRegistry) -> Card:
    card = sheet(event.game, event.character, registry)
    return card.but(
        title=f"{card.title} joins the story",
        status=dotted(card.status, event.origin),
        rows=[[PLAY_BUTTON]],
    )


def party(play: AnyPlay, page: int, registry: CardRegistry) -> Card:
    summary = registry.games[play.game.key].sheet_summary
    shown, status, arrows = paged(characters.everyone(play), page, _A_PAGE, actions.CHARACTER_PAGE)
    lines = [f"**{escape(each.name)}** · {_seat(each)}\n{summary(each.sheet)}\n" for each in shown]
    empty = ["Nobody yet. Make someone with `/character create`."]
    met = ", ".join(play.game.npcs.known(play))
    others = [f"**Others:** {escape(clip(met, 500))}"] if met else []
    return Card(title="The party", lines=[*(lines or empty), *others], status=status, rows=arrows)


def exported(play: AnyPlay, character: Character[Any], files: Mapping[str, bytes]) -> Card:
    stem = "".join(char if char.isalnum() else "-" for char in character.name.lower()).strip("-")
    name = f"{'SPOILER_' if play.by_gm else ''}{stem or 'character'}.json"
    note = "⚠️ A GM's copy: it holds any secrets about them." if play.by_gm else "It has no secrets."
    return Card(
        title=f"{escape(character.name)}, as a file",
        lines=["`/character import` brings it into any campaign of this game.", note],
        files={name: character_files.export(play, character, files)},
    )


def portrait_set(event: portraits.PortraitSet) -> Card:
    return Card(title=f"{escape(event.name)} has a new portrait", portrait=event.portrait)


def npc_portrait_set(event: portraits.NpcPortraitSet) -> Card:
    return Card(
        title=f"{escape(event.name)} has a new portrait",
        lines=["The table sees it only once they have met."],
        tone=Tone.SECRET,
        portrait=event.portrait,
    )


def switched(event: characters.Switched) -> Card:
    return Card(title=f"Now playing {escape(event.name)}", tone=Tone.GOOD)


def edited(event: characters.Edited) -> Card:
    before, after = (
        escape(clip(value, _SHOWN_VALUE)) or "none" for value in (event.before, event.after)
    )
    return Card(
        title=escape(f"{event.name}: {event.field} changed"),
        lines=[f"{before} → **{after}**"],
        status="GM ruling" if event.gm_ruling else "",
    )


def stepped(event: absences.Stepped) -> Card:
    title, line = {
        "away": ("steps off stage", "No group rolls or waiting until they are back."),
        "back": ("is back", "They take part again."),
        "retired": ("retires", "The sheet is kept."),
    }[event.to]
    return Card(title=f"{escape(event.name)} {title}", lines=[line])


def erased(event: absences.Erased) -> Card:
    return Card(title=f"{escape(event.name)}'s sheet is erased", tone=Tone.SPENT)


def lent(event: absences.Lent) -> Card:
    line = {
        "lent": "can play them, and is told none of their secrets.",
        "returned": "plays them again.",
        "given": "is their player now.",
    }[event.how]
    return Card(title=f"{escape(event.name)} is {event.how}", lines=[f"<@{event.to_id}> {line}"])


def _seat(character: Character[Any]) -> str:
    return dotted(
        "nobody" if character.owner_id == NOBODY else f"<@{character.owner_id}>",
        f"lent to <@{character.borrower_id}>" if character.borrower_id else None,
        "retired" if character.retired else "away" if character.away else None,
    )
