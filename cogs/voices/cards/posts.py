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


def said(event: Said) -> Card:
    """Typed text can't make a code span, so one always holds real dice."""
    pieces = posts.pieces(event.text, event.rolls)
    words = "".join(with_emphasis(e) if isinstance(e, str) else _totals(e) for e in pieces)
    results = [rolled for roll in event.rolls for rolled in roll.results]
    room = FIELD // max(1, len(results)) - 1
    dice = []
    for rolled in results:
        notation = f"`{clip(rolled.reading.notation, room // 4)}` "
        dice.append(notation + dice_line(rolled, room - len(notation)))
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


def edited(_event: posts.PostEdited) -> Card:
    return Card(lines=["Edited."], tone=Tone.GOOD)


def deleted(event: posts.PostDeleted) -> Card:
    lines = ["Its words are deleted. Only a GM can delete dice." if event.dice_stay else "Deleted."]
    if event.out_of_reach:
        lines = [
            "It is gone from my record, but I have lost the webhook that posted it.",
            "If the message stays, ask someone with Manage Messages to delete it.",
        ]
    return Card(lines=lines, tone=Tone.WARNING if event.out_of_reach else Tone.GOOD)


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


def ask_to_delete(post: Said, message_id: int) -> Card:
    delete = Button(
        label="Delete", action=actions.POST_DELETE, args=str(message_id), style="danger"
    )
    return Card(
        title=f"Delete what {escape(post.speaker)} said?",
        lines=[escape(clip(post.text, _EXCERPT))],
        status="It goes from the record too, and can't be brought back.",
        tone=Tone.WARNING,
        rows=[[delete, Button(label="Keep it", action=DISMISS, prompt="")]],
    )


def author(post: Said, entry: Entry) -> Card:
    lines = [f"<@{post.member_id}> wrote that as {escape(post.speaker)}, {relative(entry.at)}."]
    return Card(lines=lines, status=f"<@{post.editor_id}> edited it." if post.editor_id else "")


def _words(text: str) -> Question:
    example = "*Italics* and **bold** work, and [[2d6]] is rolled."
    return Question("Text", example, posts.MAX_TEXT, answer=text, paragraph=True)


def _totals(roll: InlineRoll) -> str:
    return f"`🎲 {', '.join(signed(each.total) for each in roll.results)}`"
