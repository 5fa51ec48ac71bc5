"""Cutting a command into rolls, and each roll into a tree, its advantage and its comment."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from rules.core.refusal import Refusal
from rules.dice import spelling
from rules.dice.habits import refuse_habits
from rules.dice.scanning import EXAMPLES, QUOTED, Piece, Scanned, scan, unreadable
from rules.dice.spelling import (
    COMPARISON,
    DICE,
    EDGE,
    LABEL,
    LONE_DICE,
    MODIFIERS,
    ORDINAL,
    PLAIN,
    TERM,
    pattern,
)

if TYPE_CHECKING:
    from lark import Lark, ParseTree

MAX_LENGTH = 500

_BEFORE_THE_HASH = rf"(?:\s*[0-9]+\s*#)?(?:{LABEL}|<#[0-9]+>|[^;#])*+"
# A comment runs to the end, or to a semicolon that more dice follow.
_ROLL = pattern(
    rf"{_BEFORE_THE_HASH}(?:#(?:[^;]|;(?!\s*$|(?:\s*{LABEL})*+(?={TERM})[^;]*?{LONE_DICE}))*+)?"
)
_MARK = pattern(
    rf"{LABEL}|<#[0-9]+>|(?P<hash>#)"
    # With a space before it and nothing to explode on after it, ! begins a comment.
    rf"|(?<=\s)(?P<bang>!)(?=\s+(?![-+*/),}}#\[\s]|{COMPARISON})\S|[^\W\d_]{{2,}}(?:\s|$))"
)
# What shows that such a ! explodes after all, and what leaves it in doubt.
_MODIFIES = pattern(rf"\s*(?![0-9]|{DICE})(?:r[or]\b|{spelling.RUN.pattern})|adv\b|dis\b")
_NOTATION = pattern(
    rf"{LONE_DICE}\w*|(?:\+|(?<!\w)-|[<>]=|\b(?:plus|minus)\b)\s*(?!{ORDINAL})[0-9]\w*"
    r"|\b(?:keep|drop)\s+(?:the\s+)?(?:high|low)est|\b(?:[kdp][hl]|r[or]|min|max)[0-9]+"
    r"|^\s*(?:(?:x|k|t|r[or]|min|max)\s*)?[0-9]+\s*$"
)
# Pasted from elsewhere: the command's own name, and Roll20's [[inline roll]].
_COMMAND = pattern(rf"\s*[/!.]?r(?:oll)?\s+(?:dice:)?(?={TERM})")
_INLINE = pattern(rf"\[\[(?={TERM})([^\[\]]*)\]\]")
_LABELS = pattern(LABEL)
_PLAIN_WORDS = pattern(rf"(?:(?![0-9]|{LONE_DICE}|\b{EDGE}).)*$")


@dataclass(frozen=True)
class Parsed:
    tree: "ParseTree"
    comment: str
    edge: int  # 1 for advantage, and -1 for disadvantage
    edge_in_words: bool  # it was spelled out or in a label, so it may only describe the dice


@cache
def parser() -> "Lark":
    """Built on first use, which is slow enough that the bot asks for it from a thread."""
    from lark import Lark

    grammar = files("rules.dice").joinpath("notation.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr")


def split(text: str) -> list[str]:
    """The text between a command's semicolons."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is {len(text)} characters long. Keep a roll to {MAX_LENGTH}.")
    plain, start, parts = text.translate(PLAIN), 0, []
    while start < len(text) and (part := _ROLL.match(plain, start)):
        if part[0].strip():
            parts.append(text[start : part.end()])
        start = part.end() + 1
    return parts


def parse(text: str) -> list[Parsed]:
    rolls: list[str] = []
    for part in split(text):
        # The semicolon of "1d20 run; hide" is punctuation.
        if rolls and rolls[-1].rstrip()[-1].isalpha() and _PLAIN_WORDS.match(part):
            rolls[-1] += f";{part}"
        else:
            rolls.append(part)
    if not rolls:
        raise Refusal(f"There is nothing to roll. {EXAMPLES}")
    return [_parse(roll) for roll in rolls]


def _parse(typed: str) -> Parsed:
    text = _INLINE.sub(r"( \1 )", typed.translate(PLAIN))
    if command := _COMMAND.match(text):
        text = " " * command.end() + text[command.end() :]
    remark_at, hash_at = _comment_marks(text)
    body = text[:remark_at]
    refuse_habits(_LABELS.sub("[]", body))
    scanned = scan(body)
    _check_remark(text[remark_at + 1 : hash_at])
    labels = [*scanned.labels, slice(remark_at + 1, hash_at)]
    comment = _title(typed, labels, hash_at)
    _check_dice(body, scanned, comment)
    said = [each for label in labels for each in spelling.EDGE_AMONG_WORDS.finditer(text[label])]
    edge = _edge([*scanned.edges, *(each for each in said if not each["denied"])])
    in_words = not any(each[0].lower() in ("adv", "dis") for each in scanned.edges)
    return Parsed(_tree(body, scanned.pieces), comment, edge, in_words)


def _comment_marks(text: str) -> tuple[int, int]:
    """Where the comment begins, with a ! or a #, and where its # is."""
    bang = None
    for mark in _MARK.finditer(text):
        if mark["hash"] and not _repeats(text, mark.start()):
            return bang or mark.start(), mark.start()
        if mark["bang"] and bang is None and not _MODIFIES.match(text, mark.end()):
            bang = mark.start()
    return bang or len(text), len(text)


def _repeats(text: str, hash_at: int) -> bool:
    """Whether this is the # of 6#4d6, which follows a roll's first figures."""
    first = re.match(rf"(?:{LABEL}|(?!{LONE_DICE})[^0-9])*+", text, re.IGNORECASE)
    repeat = first and spelling.REPEAT.match(text, first.end())
    return bool(repeat and repeat.start() < hash_at < repeat.end())


def _check_remark(remark: str) -> None:
    """After a !, notation may mean that the ! was an explosion with spaces around it."""
    if notation := _NOTATION.search(_LABELS.sub("", remark)):
        raise Refusal(
            f"A ! after a space begins a comment, so “{notation[0].strip()[:QUOTED]}” would not "
            "count. Take out the space to explode, or use # for the comment."
        )


def _title(typed: str, labels: Sequence[slice], hash_at: int) -> str:
    remarks = [_without_edge(typed[each]) for each in labels]
    title = ", ".join(each for each in remarks if each)
    if comment := typed[hash_at + 1 :].rstrip():
        numbered = comment[0].isdigit() and typed[:hash_at].rstrip()[-1:].isalpha()  # goblin #2
        title += f"{' #' if numbered else ', '}{comment}" if title else comment
    return " ".join(title.split())


def _without_edge(label: str) -> str:
    """A label as the title shows it. In "take advantage of him" the word has to stay."""
    for edge in reversed([*spelling.EDGE_AMONG_WORDS.finditer(label)]):
        before, after = label[: edge.start()], label[edge.end() :]
        last = not re.search(r"\w", after)
        if not edge["denied"] and (last or len(edge[0]) == len("adv")):
            label = before.rstrip(" (") + ("" if last else after.removeprefix(")"))
    label = label.strip().lstrip(" ,.:;=-–—)").rstrip(" ,:=-–—(")
    if re.fullmatch(r"\([^()]*\)?|[^()]*\w\)", label):
        label = label.strip("()")
    return label


def _edge(said: Sequence[re.Match[str]]) -> int:
    edges = {-1 if each["worse"] else 1 for each in said}
    if len(edges) > 1:
        raise Refusal("That has both advantage and disadvantage. Keep one, or neither to cancel.")
    return sum(edges)


def _check_dice(body: str, scanned: Scanned, comment: str) -> None:
    """Arithmetic needs no dice, but a number with words is someone who left theirs out."""
    kinds = [piece.kind for piece in scanned.pieces]
    if "DICE" in kinds:
        return
    if not body.strip():
        raise Refusal(f"There is nothing to roll before the comment. {EXAMPLES}")
    if "NUMBER" not in kinds:
        raise unreadable(body, len(body) - len(body.lstrip()))
    if scanned.labelled or (comment and kinds.count("NUMBER") == 1):
        raise Refusal(
            f"“{body.strip()[:QUOTED]}” throws no die, and is no saved roll of yours. {EXAMPLES}"
        )


def _tree(body: str, pieces: Sequence[Piece]) -> "ParseTree":
    from lark import Token, UnexpectedToken

    parsing = parser().parse_interactive("")
    for piece in pieces:
        try:
            parsing.feed_token(Token(piece.kind, piece.text))
        except UnexpectedToken:
            raise _misplaced(body, piece) from None
    try:
        tree: ParseTree = parsing.feed_eof()  # type: ignore[no-untyped-call]
    except UnexpectedToken:
        raise Refusal(_unfinished(body)) from None
    return tree


def _misplaced(body: str, piece: Piece) -> Refusal:
    rest = body[piece.place :]
    keep = spelling.KEEP_IN_WORDS.match(rest)
    word = keep or spelling.RUN.match(rest) or re.match(r"!+|m[a-z]+\s+[0-9]+", rest)
    if piece.kind not in MODIFIERS or not word or re.match(DICE, rest, re.IGNORECASE):
        return unreadable(body, piece.place)
    if piece.kind in ("MIN", "MAX"):
        way_out = "To hold a total, write max(1d4-2, 1) or min(2d6+3, 12)."
    else:
        way_out = "Put it straight after them, as in 4d6kh3+2, or put # before a comment."
    return Refusal(f"“{word[0][:QUOTED]}” changes dice, and can't go there. {way_out}")


def _unfinished(text: str) -> str:
    for opening, closing in ("()", "{}"):
        if text.count(opening) > text.count(closing):
            return f"A bracket is never closed. Add the missing {closing}."
    last = text.split()[-1][-QUOTED:]
    return f"The roll stops short after “{last}”. Finish it with a number. A saved roll goes first."
