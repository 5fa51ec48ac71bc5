"""The cards for `/roll`: the totals, how the text was understood, then every die."""

from itertools import groupby

from bot.ui.cards import Button, ButtonAction, Card, Tone
from bot.ui.markdown import clip, dotted, escape, relative
from cogs.kit.boards import reusable_button
from cogs.kit.dice_lines import dice_line, signed
from rules.dice.events import Result, RolledForGms, RolledInSecret, RolledOpenly
from rules.dice.results import Reading

AGAIN = ButtonAction("roll.again")
AGAIN_IN_SECRET = ButtonAction("roll.secretly")
REVEAL = ButtonAction("roll.reveal")

_ROOM = 3600  # of an embed's 4,096 characters, leaving some for a DM's origin and a merged receipt
_HEADINGS = 1400
_NAME = 120
_TOTALS = 120


def rolled_openly(event: RolledOpenly) -> Card:
    who = f"<@{event.result.member_id}>"
    if event.hidden_at:
        status = f"{who} rolled this in secret {relative(event.hidden_at)}."
    else:
        status = f"Rolled by {who}"
    return _card(event.result).but(status=status, rows=[[_again(AGAIN, event.again)]])


def rolled_for_gms(event: RolledForGms) -> Card:
    status = f"<@{event.result.member_id}> rolled this for the GMs."
    if event.failure:
        card = Card(title="A roll for the GMs failed", lines=[escape(event.failure)])
    else:
        card = _card(event.result)
    return card.but(status=status, tone=Tone.SECRET)


def rolled_in_secret(event: RolledInSecret) -> Card:
    buttons = [_again(AGAIN_IN_SECRET, f"{event.key},gm" if event.to_gm else event.key)]
    status = "Sent to the GMs." if event.to_gm else "Only you can see this."
    if event.revealable:
        buttons.insert(0, Button(label="Reveal", action=REVEAL, args=event.key, style="primary"))
        status += " You can reveal it for a day."
    else:
        status += " To see your dice too, add the private option."
    card = _card(event.result) if event.result else Card()
    return card.but(status=status, tone=Tone.SECRET, rows=[buttons])


def heading(reading: Reading, limit: int, *, titled: bool = False) -> str:
    """How the text was read. Notation holds nothing that a code span would mind."""
    comment = clip(escape(reading.comment), limit // 3) if titled else None
    line = dotted(comment, f"`{clip(reading.notation, limit // 3)}`")
    notes = "; ".join(reading.notes)
    return dotted(line, clip(notes, limit - len(line) - len(" · ")))


def _again(action: ButtonAction, args: str) -> Button:
    # It has no prompt, which the first press would spend for everyone.
    return reusable_button("Roll again", action, args, keep=True)


def _card(result: Result) -> Card:
    runs = [(key, list(run)) for key, run in groupby(result.rolls, lambda each: each.reading)]
    first, alone = runs[0][0], len(runs) == 1
    titled = bool(result.name) or not alone
    headings = [heading(reading, _HEADINGS // len(runs), titled=titled) for reading, _ in runs]
    room = (_ROOM - len("\n".join(headings))) // len(result.rolls) - 1
    lines = []
    for line, (_, rolls) in zip(headings, runs, strict=True):
        lines += [line, *(dice_line(rolled, room) for rolled in rolls)]
    name = result.name or ((first.comment or first.notation) if alone else "Rolls")
    totals = ", ".join(signed(rolled.total) for rolled in result.rolls)
    card = Card(title=f"{clip(escape(name), _NAME)}: {clip(totals, _TOTALS)}", lines=lines)
    if len(result.rolls) > 1 or (passed := result.rolls[0].passed) is None:
        return card
    title = f"{card.title}, {'pass' if passed else 'fail'}"
    return card.but(title=title, tone=Tone.GOOD if passed else Tone.BAD)
