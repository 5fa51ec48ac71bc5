"""`/say`: a post in someone's voice, with any dice that are written into it."""

import re
from collections.abc import Iterator, Sequence

from pydantic import Field

from rules.campaigns import characters, portraits
from rules.core.events import Event, Receipt
from rules.core.model import Model
from rules.core.parsing import one_line
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.dice.reading import read
from rules.dice.results import Rolled
from rules.dice.rolling import roll_all
from rules.voices import speakers

MAX_TEXT = 4000
MAX_ROLLS = 10

_DICE = re.compile(r"\[\[([^\n]{1,200}?)\]\](?!\])")


class InlineRoll(Model):
    typed: str
    results: list[Rolled]


class Said(Event, kind="Said", record="prose"):
    """An edit or a deletion rewrites this in the journal, so no reader finds the old words."""

    speaker: str
    text: str  # as typed, with its [[dice]]. Empty if only the dice are left
    rolls: list[InlineRoll] = Field(default_factory=list)
    member_id: int
    character_id: str | None = None
    portrait: str | None = None
    editor_id: int | None = None
    as_card: bool = False  # the bot may not post under another name there


class PostEdited(Receipt, kind="PostEdited", record="none"):
    in_reach: bool  # the bot can still change its message


class PostDeleted(Receipt, kind="PostDeleted", record="none"):
    dice_stay: bool


def say(play: AnyPlay, text: str, name: str | None, *, as_card: bool) -> Said:
    """It reveals nothing of an NPC whom the table has not met, and doesn't make them met."""
    speaker, text = speakers.find(play, name), _tidied(text)
    if speaker.character_id:
        characters.acting_id(play, speaker.character_id)
    asked = _DICE.findall(text)
    if len(asked) > MAX_ROLLS or sum(map(_times, asked)) > MAX_ROLLS:
        raise Refusal(f"A post makes up to {MAX_ROLLS} rolls. Leave some for the next.")
    return Said(
        speaker=speaker.name,
        text=text,
        rolls=[_rolled(play, each) for each in asked],
        member_id=play.member_id,
        character_id=speaker.character_id,
        portrait=portraits.by_name(play, secrets=False).get(speaker.name),
        as_card=as_card,
    )


def check_theirs(play: AnyPlay, post: Said) -> None:
    if not (play.by_gm or play.member_id == post.member_id):
        raise Refusal("Only its author or a GM can change a post. Ask one of them.")


def edited(play: AnyPlay, post: Said, text: str) -> Said:
    """Its dice stand, and it throws no more."""
    text = _tidied(text)
    list(pieces(text, post.rolls))
    return post.model_copy(update={"text": text, "editor_id": play.member_id})


def deleted(play: AnyPlay, post: Said) -> Said | None:
    """What is left of it. Only a GM takes back a roll."""
    return post.model_copy(update={"text": ""}) if post.rolls and not play.by_gm else None


def pieces(text: str, rolls: Sequence[InlineRoll]) -> Iterator[str | InlineRoll]:
    """The words, with each roll in its place."""
    unplaced = list(rolls)
    for place, piece in enumerate(_DICE.split(text)):
        if place % 2 == 0:
            yield piece
        elif roll := next((each for each in unplaced if each.typed == piece), None):
            unplaced.remove(roll)
            yield roll
        else:
            raise Refusal(f"An edit rolls no dice. Put [[{piece}]] in a new post.")


def _tidied(text: str) -> str:
    text = "\n".join(map(one_line, text.splitlines())).strip()
    if not text:
        raise Refusal("That post is blank. Type what they say.")
    if len(text) > MAX_TEXT:
        raise Refusal(f"A post can be {MAX_TEXT:,} characters long. Make two of it.")
    return text


def _rolled(play: AnyPlay, dice: str) -> InlineRoll:
    """A total that no die made would pass for a roll."""
    results = roll_all(play.dice, dice)
    if not all(any(pool.faces for pool in each.pools) for each in results):
        raise Refusal(f"[[{dice}]] throws no dice. Add some, or use single brackets.")
    return InlineRoll(typed=dice, results=results)


def _times(dice: str) -> int:
    try:
        return sum(each.repeats for each in read(dice))
    except Refusal as refusal:
        raise Refusal(
            f"I can't roll [[{dice}]]. {refusal} For words, use single brackets."
        ) from refusal
