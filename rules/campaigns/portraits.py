"""Portraits: uploading one, and which card shows whose."""

import re

from rules.campaigns import characters
from rules.core.events import Audience, Event, SecretReply
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.dice.events import RolledOpenly

PIXELS = 256  # a side. It is sent again with each roll, so it must be light
MAX_BYTES = 128 * 1024


class PortraitSet(Event, kind="PortraitSet", record="none"):
    name: str
    portrait: str


class NpcPortraitSet(SecretReply, kind="NpcPortraitSet", record="none"):
    name: str
    portrait: str


def check_caller(play: AnyPlay, name: str | None) -> None:
    if characters.npc_meant(play, name) is None:
        characters.acting(play, name)
    elif not play.by_gm:
        raise Refusal("Only a GM gives an NPC a portrait. Name a character of your own.")


def upload(play: AnyPlay, name: str | None, picture: bytes) -> list[Event]:
    check_caller(play, name)
    portrait = play.store(picture)
    if npc := characters.npc_meant(play, name):
        play.game.npcs.set_portrait(play, npc, portrait)
        return [NpcPortraitSet(name=npc, portrait=portrait)]
    character = characters.find(play, name)
    character.portrait = portrait
    return [PortraitSet(name=character.name, portrait=portrait)]


def by_name(play: AnyPlay, *, secrets: bool) -> dict[str, str]:
    """Without `secrets`, it leaves out the NPCs whom the table has not met."""
    cast = play.campaign.characters.values()
    heroes = {each.name: each.portrait for each in cast if each.portrait}
    return {**play.game.npcs.portraits(play, secrets=secrets), **heroes}


def of_roller(play: AnyPlay, event: Event, title: str) -> str | None:
    """The portrait of whoever a roll's title names first. No secret die decides it for a player."""
    secrets = event.audience is Audience.GMS
    if event.pinned or not (play.dice.thrown or (secrets and play.secret_dice.thrown)):
        return None
    if isinstance(event, RolledOpenly):
        character = characters.current(play)
        return character.portrait if character else None
    if not (portraits := by_name(play, secrets=secrets)):
        return None
    heroes = (each.name for each in play.campaign.characters.values())
    named = (name for name in {*portraits, *heroes} if name in title)
    names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    first = re.search(rf"(?<!\w)(?:{names})(?!\w)", title)
    return portraits.get(first[0]) if first else None
