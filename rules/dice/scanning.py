"""Telling one roll's notation from the words around it.

Words are labels wherever they stand, so notation among them is never passed over. It is taken, or
refused where it could as well be part of a sentence.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.dice import spelling
from rules.dice.spelling import (
    COMPARISON,
    COMPARISONS,
    DICE,
    LETTER,
    LONE_DICE,
    MODIFIERS,
    OPERATORS,
    ORDINAL,
    TERM,
    WORD_ENDS,
    pattern,
)

EXAMPLES = "Dice look like 3d10, 1d20+5 or 4d6kh3."
QUOTED = 20
_OPENERS = ("_OPEN", "_BEGIN", "_COMMA")
_BEFORE_A_TERM = {"", "REPEAT", *OPERATORS, *COMPARISONS, *_OPENERS}

_NEXT = pattern(r"\S")
_LABEL = pattern(spelling.LABEL)
_ENDS = pattern(rf"{WORD_ENDS}(?!\w)")
_DICE = pattern(DICE)
_HOLDS_DICE = pattern(rf"(?:^|[-/.:,_])[0-9]*d[0-9]|(?:{LETTER}{{2}}|[0-9]x)[0-9]+d[0-9]")
_HARMLESS = pattern(rf"{ORDINAL}|[ad]c[0-9]+$|\D+$|http|<")  # as the first word after a term
_HYPHENATED = pattern(r"-[0-9]+(?![0-9]*d[0-9%])")  # the end of "AK-47"
_TERM = pattern(TERM)
_LABELLED_DICE = pattern(rf"{TERM}|\s*(?:{LETTER}+\s+|\[\s*\]\s*)+{LONE_DICE}")
_A_NUMBER = pattern(rf"\s*(?:[ad]c\s*)?-?\s*[0-9]+(?![0-9]*{DICE})")
_AN_ARGUMENT = pattern(rf"\s*(?:[0-9]|{COMPARISON}\s*[0-9])")
# Words in round brackets, and words after a dash.
_ASIDE = pattern(rf"\(\s*(?={ORDINAL}|{LETTER})(?:(?!{LONE_DICE}|[-+]\s*[0-9])[^()])*\)")
_DASH = pattern(rf"(?<=\s)-+\s(?:(?!{LONE_DICE})[^0-9])+$")
_SUM_GOES_ON = pattern(rf"\s*(?:[-+*/]|x(?!{LETTER})|plus|minus){TERM}")
_LABEL_GOES_ON = pattern(rf"[\w'’]*(?:\s*[:,)]|\s+-\s|\s+(?!x\s|plus|minus)(?!{DICE}){LETTER})")
_CLOSES = pattern(r"[.,:?…]+(?:\s|$)|[()]")  # what may touch the end of a term


class Piece(NamedTuple):
    kind: str  # the name of the grammar's terminal
    text: str
    place: int


@dataclass
class Scanned:
    pieces: list[Piece] = field(default_factory=list)
    labels: list[slice] = field(default_factory=list)  # where each is in the text
    edges: list[re.Match[str]] = field(default_factory=list)  # each adv and dis
    labelled: bool = False  # words stand before or between the pieces


def scan(text: str) -> Scanned:
    """`text` is one roll in plain characters, without its comment."""
    scanner = _Scanner(text)
    while ahead := _NEXT.search(text, scanner.place):
        scanner.place = ahead.start()
        scanner.step()
    scanner.end_label()
    return scanner.found


def unreadable(text: str, place: int) -> Refusal:
    # The k of kj3 is an operator, but the whole word is what was mistyped.
    while place and text[place].isalpha() and text[place - 1].isalpha():
        place -= 1
    word, before = text[place:].split()[0][:QUOTED], text[:place].strip()
    if not before:
        return Refusal(f"I can't read “{word}”. {EXAMPLES}")
    before = before if len(before) <= QUOTED else f"…{before[-QUOTED:]}"
    way_out = "Correct it"
    if re.match(rf"{DICE}{WORD_ENDS}|[0-9]+d[0-9]", word, re.IGNORECASE):
        way_out = "Put + before dice to add them, ; to roll them apart"
    return Refusal(f"I can't read “{word}” after “{before}”. {way_out}, or put # before a comment.")


@dataclass
class _Scanner:
    text: str
    place: int = 0
    found: Scanned = field(default_factory=Scanned)
    last: str = ""  # the kind of the latest piece
    ended: int = -1  # and where it ended
    apart: bool = False  # something that is no piece has come since
    words: list[str] = field(default_factory=list)  # those that have come since
    label_at: int | None = None  # where the words being passed began
    brackets: list[bool] = field(default_factory=list)  # each that is open: is it arithmetic?
    kept: bool = False  # the latest dice have a keep or a drop in letters

    @property
    def _wants_term(self) -> bool:
        return self.last in _BEFORE_A_TERM

    @property
    def _glued(self) -> bool:
        """Whether this carries on the word of the latest piece, as the kh of 4d6kh does."""
        return self.ended == self.place and not self._wants_term

    def step(self) -> None:
        if label := self._at(_LABEL):
            self.end_label()
            self.found.labels.append(slice(label.start() + 1, label.end() - 1))
            self.place, self.apart = label.end(), True
        elif edge := self._at(spelling.EDGE_WORD):
            self.found.edges.append(edge)
            self._pass(edge.end())
        elif keep := self._at(spelling.KEEP_IN_WORDS):
            self._keep(keep)
        elif not self.last and (repeat := self._at(spelling.REPEAT)):
            self._repeat(repeat)
        elif (piece := self._piece()) and self._is_notation(piece):
            self._take(piece)
        else:
            self._word()

    def end_label(self) -> None:
        if self.label_at is not None:
            self.found.labels.append(slice(self.label_at, self.place))
        self.label_at = None

    def _at(self, what: re.Pattern[str], place: int | None = None) -> re.Match[str] | None:
        return what.match(self.text, self.place if place is None else place)

    def _pass(self, end: int) -> None:
        self.label_at = self.place if self.label_at is None else self.label_at
        self.place, self.apart = end, True

    def _add(self, kind: str, text: str, end: int) -> None:
        self.end_label()
        self.found.pieces.append(Piece(kind, text, self.place))
        self.found.labelled |= bool(self.words)
        self.last, self.apart, self.words = kind, False, []
        self.place = self.ended = end

    def _take(self, piece: re.Match[str]) -> None:
        kind = piece.lastgroup or ""
        if kind in COMPARISONS and self.apart:
            self._add("AFTER_WORDS" if self.words else "AFTER_LABEL", "", self.place)
        elif kind in ("_OPEN", "_BEGIN"):
            self.brackets.append(True)
        elif kind in ("_CLOSE", "_END"):
            del self.brackets[-1:]
        if kind.startswith(("KEEP", "DROP")):
            self.kept = True
        elif kind in ("DICE", "_CLOSE", "_END"):
            self.kept = False
        self._add(kind, piece[0], piece.end())

    def _keep(self, keep: re.Match[str]) -> None:
        if self.kept:
            raise Refusal(
                f"“{keep[0][: 2 * QUOTED]}” would come on top of what those dice keep already. "
                "Say it once, or put # before a comment."
            )
        if keep["before"] and keep["after"]:
            raise unreadable(self.text, keep.start("after"))
        verb, end = "KEEP" if keep["keep"] else "DROP", "HIGHEST" if keep["high"] else "LOWEST"
        self._add(f"{verb}_{end}", f"{verb[0]}{end[0]}".lower(), self.place)
        self._add("NUMBER", keep["before"] or keep["after"] or "1", keep.end())
        self.ended, self.apart = -1, True  # what follows is no more part of it than of any word

    def _repeat(self, repeat: re.Match[str]) -> None:
        if self._is_mid_label() and "#" not in repeat[0]:
            times = repeat["times"][:QUOTED]
            raise Refusal(
                f"I can't tell whether {times} repeats the roll. "
                f"Write {times}# if it does, or “{times}:” if it ends the label."
            )
        self._add("REPEAT", repeat["times"], repeat.end())

    def _is_mid_label(self) -> bool:
        """Whether words have come, and no colon or bracket has closed them."""
        return bool(self.words) and not self.text[: self.place].rstrip().endswith((":", ")", "]"))

    def _piece(self) -> re.Match[str] | None:
        """The piece that is spelled here, unless it is only how some word begins."""
        after_dice = not self.apart and (self.last in COMPARISONS or not self._wants_term)
        piece = self._at(spelling.PIECE_AFTER_DICE if after_dice else spelling.PIECE)
        if piece is None or not piece[0][0].isalnum() or self._glued:
            return piece
        if piece.lastgroup == "DICE" and not piece[0].isalpha():
            return piece
        whole = self._at(_ENDS, piece.end()) or self._at(spelling.RUN)
        return piece if whole else None

    def _is_notation(self, piece: re.Match[str]) -> bool:
        kind = piece.lastgroup or ""
        if kind == "NUMBER":
            return self._is_number(piece)
        if kind in MODIFIERS:
            return self._is_modifier(piece)
        if kind in OPERATORS:
            return self._is_operator(piece)
        if kind in COMPARISONS:
            return not self.words or bool(self._at(_A_NUMBER, piece.end()))
        return kind == "DICE" or self._is_bracket(kind)

    def _is_number(self, piece: re.Match[str]) -> bool:
        if not (self.apart and self._wants_term):
            return not self.apart
        if not self._is_mid_label():
            return True
        if not self.last:
            return not self._at(_LABEL_GOES_ON, piece.end())
        # "+ strength 3" is a bonus, but "- goblin 2" is more likely a dash and a name.
        if len(self.words) > 1 or self.last in ("MINUS", "TIMES", "OVER"):
            raise unreadable(self.text, self.label_at or self.place)
        return True

    def _is_modifier(self, piece: re.Match[str]) -> bool:
        spelled, rest = piece[0].lower(), self.text[piece.end() :]
        if spelled in ("min", "max") and rest.lstrip().startswith("("):
            return not self._at(_ASIDE, self.text.index("(", piece.end()))
        argued = bool(_AN_ARGUMENT.match(rest))
        spaced = rest[:1].isspace()
        # After words, a ! is an exclamation.
        if spelled[0] == "!" and self.apart and (spaced or not argued):
            return not self.words and self.text[self.place - 1] == "]"
        if self._wants_term:
            return spelled[0] == "!" or (argued and not spaced)
        if not self.words:
            return True
        # Among words, kh3 can only be notation. K9 and "max 3" may be part of the sentence.
        if spelled in ("kh", "kl", "dh", "dl") or (argued and not spaced and len(spelled) > 1):
            return True
        if argued and not (spaced and spelled in ("e", "ma", "mi")):
            raise Refusal(
                f"I can't tell whether “{self._quoted()}” changes the dice. "
                "Put it straight after them if so, or put # before a comment."
            )
        return False

    def _is_operator(self, piece: re.Match[str]) -> bool:
        if self._wants_term:
            return self._is_sign(piece)
        if not self.words:
            return not self._at(_DASH)
        if self.text[self.place - 1].isalpha() and self._at(_HYPHENATED):
            raise Refusal(
                f"I can't tell whether “{self.words[-1][-QUOTED:]}{self._quoted()}” subtracts. "
                "Put a space before the - if so, or put # before a comment."
            )
        return bool(self._at(_LABELLED_DICE if piece.lastgroup == "PLUS" else _TERM, piece.end()))

    def _is_sign(self, piece: re.Match[str]) -> bool:
        if not self.last and not self._at(_TERM, piece.end()):
            return False
        # The words stand where a number should, as a variable or a mistyped saved roll does.
        if self._is_mid_label() or (self.last and self.apart):
            words = self.text[max(0, self.ended) : self.place].strip()[:QUOTED]
            raise Refusal(
                f"I can't read “{words}” as dice, a number or a saved roll. "
                "Correct it, or end a label with a colon."
            )
        return True

    def _is_bracket(self, kind: str) -> bool:
        """Round brackets and commas are also punctuation."""
        if kind == "_OPEN":
            called = self.last in ("MIN", "MAX")
            return called or (self._wants_term and not self._at(_ASIDE))
        if kind == "_BEGIN":
            return self._wants_term or not self.words
        if self.brackets:
            return self.brackets[-1]
        return kind != "_COMMA" and self.label_at is None

    def _word(self) -> None:
        found = self._at(spelling.WORD)
        word = found[0] if found else self.text[self.place]
        if not self._may_be_label(word):
            raise unreadable(self.text, self.place)
        if word.isdigit() and self.last and self._at(_SUM_GOES_ON, self.place + len(word)):
            raise Refusal(
                f"I can't tell whether “{word[:QUOTED]}” is added. "
                "Put + before it if so, or put the label in [square brackets]."
            )
        if word == "(":
            self.brackets.append(False)
        elif word == ")":
            del self.brackets[-1:]
        elif found and word[-1] != ">":
            self.words.append(word)
        self._pass(self.place + len(word))

    def _may_be_label(self, word: str) -> bool:
        end = self.place + len(word)
        if self._glued:
            return bool(self._at(_CLOSES))
        if _HOLDS_DICE.search(word) and not word.startswith(("http", "<")):
            return False
        if self._wants_term:
            # Neither ".5d6" nor "+ 2w6" is a label.
            leads = word in ":=()" or not self._at(_DICE, end)
            return leads and not (self.last and word[0].isdigit())
        return bool(self.words or (word != "[" and _HARMLESS.match(word)))

    def _quoted(self) -> str:
        return re.split(r"(?<=[0-9])\s", self.text[self.place :])[0][:QUOTED]
