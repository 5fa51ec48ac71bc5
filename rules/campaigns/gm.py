"""What a GM does in any game: scenes, whispers, group rolls and experience."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from rules.campaigns import characters, timers, whereabouts
from rules.core.campaign import NOBODY, Scene
from rules.core.events import Audience, Event
from rules.core.likeness import fold
from rules.core.parsing import choose, existing_or_new, read_name
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal


class SceneSet(Event, kind="SceneSet", record="headline"):
    scene: Scene


class Whispered(Event, kind="Whispered"):
    audience: Audience = Audience.GMS_AND_PLAYER
    name: str
    text: str


class Awarded(Event, kind="Awarded"):
    amount: int
    reason: str | None
    usual: tuple[int, int] | None
    shares: list["Awarded"] = Field(default_factory=list)  # if it is for several deeds


def set_scene(
    play: AnyPlay, name: str | None, light: Literal["day", "night"] | None
) -> list[Event]:
    """With no name, it only brings those whom the GM chose into the scene that is under way."""
    if name is None:
        if play.named is None or light:
            raise Refusal("Give the new scene a name, or use only who to bring characters here.")
        return whereabouts.bring(play)
    scene = Scene(name=read_name(name), light=light)
    whereabouts.gather(play)
    ended = play.game.end_scene(replace(play, named=None))
    play.campaign.scenes[play.channel_id] = scene
    came = [] if play.named is None else whereabouts.bring(play)
    return [SceneSet(scene=scene), *came, *ended, *timers.ask_about_inbound(play, play.channel_id)]


def whisper(play: AnyPlay, name: str, text: str) -> list[Event]:
    character = characters.find(play, name)
    if character.owner_id == NOBODY:
        raise Refusal(f"{character.name} has no player. Give them one with /character lend.")
    whispered = Whispered(player_id=character.owner_id, name=character.name, text=text)
    return [whispered, whispered.model_copy(update={"player_id": play.member_id, "quiet": True})]


def ask(play: AnyPlay, test: str, difficulty: str | None) -> list[Event]:
    rolls = play.game.group_rolls
    test = choose(test, rolls.tests, "roll")
    return rolls.ask(
        play, test, difficulty and choose(difficulty, rolls.difficulties, "difficulty")
    )


def award(play: AnyPlay, amount: int | None, reason: str | None, name: str | None) -> list[Event]:
    """The book's ranges are advice. With no amount, a deed earns the low end of its range."""
    experience = play.game.experience
    usual = next(
        (span for deed, span in experience.awards.items() if fold(deed) == fold(reason or "")), None
    )
    if amount is None:
        if usual is None:
            raise Refusal("Give an amount, or pick a reason from the list.")
        amount = usual[0]
    earners = [characters.find(play, name)] if name else characters.on_stage(play)
    if not earners:
        raise Refusal("Nobody is on stage to earn it. Name a character.")
    return [
        Awarded(amount=amount, reason=reason and read_name(reason, "reason"), usual=usual),
        *(experience.grant(play, character, amount) for character in earners),
    ]


def edit_npc(
    play: AnyPlay, name: str, like: str | None, field: str | None, value: str | None
) -> list[Event]:
    npcs = play.game.npcs
    if (field is None) != (value is None):
        raise Refusal("To change an NPC, give both a field and its value.")
    name = existing_or_new(name, npcs.names(play), "NPC of yours")
    if like or name not in npcs.names(play):
        npcs.save(play, read_name(name), like and choose(like, npcs.stat_blocks, "stat block"))
    if field and value:
        fields = npcs.fields(play, name)
        fields[choose(field, list(fields), "field")].write(value)
    return [npcs.show(play, name)]
