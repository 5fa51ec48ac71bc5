"""A post in someone's voice, and the forms and answers around one."""

from collections.abc import Sequence

from bot.ui.cards import DISMISS, Button, Card, Tone, Voice
from bot.ui.controls import Form, Question
from bot.ui.markdown import clip, escape, relative, with_emphasis
from bot.ui.render import DESCRIPTION, FIELD
from cogs.kit.dice_lines import dice_line, signed
from cogs.voices.cards import actions
from db.core.schema import Entry
from rules.core.parsing import NAME_LENGTH
from rules.core.refusal import Refusal
from rules.voices import posts
from rules.voices.posts import InlineRoll, Said

_EXCERPT = 200
_LOST = (
    "I have lost the webhook that posted it, so I may only be able to take it from the record. "
    "Anyone with Manage Messages can delete the message."
)
_STALE = (
    "I have lost the webhook that posted it, so the channel keeps the old words. "
    "Ask a moderator to check that I have Manage Webhooks."
)


def said(event: Said) -> Card:
    """Typed text can't make a code span, so one always holds real dice."""
    pieces = list(posts.pieces(event.text, event.rolls))
    words = "".join(with_emphasis(e) if isinstance(e, str) else _totals(e) for e in pieces)
    hidden = _in_spoilers(pieces)
    results = [(rolled, "||" * (id(e) in hidden)) for e in event.rolls for rolled in e.results]
    room = FIELD // max(1, len(results)) - 1
    dice = []
    for rolled, bars in results:
        notation = f"`{clip(rolled.reading.notation, room // 4)}` {bars}"
        dice.append(notation + dice_line(rolled, room - len(notation + bars)) + bars)
    return Card(
        title=escape(event.speaker),
        lines=[words] if words else [],
        status=clip("\n".join(dice), FIELD),
        portrait=event.portrait,
        voice=Voice(name=event.speaker, as_card=event.as_card),
    )


def check_length(post: Said) -> None:
    """Marks that must be escaped take twice the room."""
    if (excess := sum(map(len, said(post).lines)) - DESCRIPTION) > 0:
        raise Refusal(f"With its marks and dice, that is {excess:,} characters too long. Trim it.")


def edited(event: posts.PostEdited) -> Card:
    if not event.in_reach:
        return Card(lines=["Edited in the record only."], status=_STALE, tone=Tone.WARNING)
    return Card(lines=["Edited."], tone=Tone.GOOD)


def deleted(event: posts.PostDeleted) -> Card:
    said = "Its words are deleted. Only a GM can delete dice." if event.dice_stay else "Deleted."
    return Card(lines=[said], tone=Tone.GOOD)


def form(speaker: str, answers: Sequence[str]) -> Form:
    """A second answer is who speaks, for someone who has a choice."""
    text, *name = answers
    asks_who = [Question("As", length=NAME_LENGTH, required=False, answer=each) for each in name]
    title = "Say something" if name else f"{speaker} says"
    return Form(title, actions.POST_SEND, [_words(text), *asks_who])


def edit_form(message_id: int, text: str) -> Form:
    return Form("Edit the post", actions.POST_EDIT, [_words(text)], str(message_id))


def unsent(refusal: Refusal, key: str) -> Card:
    mend = Button(label="Back to my text", action=actions.POST_MEND, args=key, style="primary")
    return Card(
        lines=[escape(str(refusal))],
        status="I have kept what you wrote for a day.",
        tone=Tone.WARNING,
        rows=[[mend]],
    )


def ask_to_delete(post: Said, message_id: int, *, in_reach: bool) -> Card:
    delete = Button(
        label="Delete", action=actions.POST_DELETE, args=str(message_id), style="danger"
    )
    return Card(
        title=f"Delete what {escape(post.speaker)} said?",
        lines=[escape(clip(post.text, _EXCERPT))],
        status="It goes from the record too, and can't be brought back." if in_reach else _LOST,
        tone=Tone.WARNING,
        rows=[[delete, Button(label="Keep it", action=DISMISS, prompt="")]],
    )


def author(post: Said, entry: Entry) -> Card:
    lines = [f"<@{post.member_id}> wrote that as {escape(post.speaker)}, {relative(entry.at)}."]
    return Card(lines=lines, status=f"<@{post.editor_id}> edited it." if post.editor_id else "")


def _words(text: str) -> Question:
    example = "*Italics* and **bold** work, and [[2d6]] is rolled."
    return Question("Text", example, posts.MAX_TEXT, answer=text, paragraph=True)


def _in_spoilers(pieces: Sequence[str | InlineRoll]) -> set[int]:
    """The rolls that stand between a pair of bars, by identity, since two may be alike."""
    bars = [each.count("||") if isinstance(each, str) else 0 for each in pieces]
    return {id(each) for at, each in enumerate(pieces) if sum(bars[:at]) % 2 and any(bars[at:])}


def _totals(roll: InlineRoll) -> str:
    return f"`🎲 {', '.join(signed(each.total) for each in roll.results)}`"
