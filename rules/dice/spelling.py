"""How each piece of notation is spelled, and what a word looks like."""

import re

# One character for one, so that a place in the plain text is the same place in what was typed.
PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys([*range(0x2010, 0x2016), *map(ord, "−\N{HEAVY MINUS SIGN}")], ord("-")),
    **dict.fromkeys(map(ord, "×✕✖"), ord("*")),
    **dict.fromkeys(map(ord, "÷➗"), ord("/")),
    **dict.fromkeys([*range(0x200B, 0x2010), 0x2060, 0xFE0F, 0xFEFF, ord("`")], ord(" ")),
    ord("\N{HEAVY PLUS SIGN}"): ord("+"),
}

LETTER = r"[^\W\d_]"
DICE = r"[0-9]*d(?:[0-9]+|%|f)"
LABEL = r"\[[^\[\]]*\]"
COMPARISON = r"[<>=≤≥]"
ORDINAL = r"[0-9]+(?:st|nd|rd|th)\b"
_MODIFIED = "(?:adv|dis|[kdp][hl]|i?e|r[or]|tl|min?|max?|[kdrtfx])*+"
# Dice that are not just part of a word, as in "R2D2" and "dfw".
LONE_DICE = rf"(?<!\w)[0-9]*d(?:[0-9]|%|f(?={_MODIFIED}(?!{LETTER})))"
# What makes one word of "d'Artagnan", "x-ray" and "e.g".
_JOINER = rf"(?<={LETTER})(?:['’&]|[-.](?!{DICE}))(?={LETTER})"
WORD_ENDS = rf"(?!{LETTER}|{_JOINER})"
# How a term begins: a number, dice, a bracket or a choice, with any sign.
TERM = rf"[-+({{\s]*+(?:(?!{ORDINAL})\.?[\d¼-¾]|{LONE_DICE}|d(?:[0-9%]|f\b)|(?:max|min)\s*\()"
EDGE = (
    r"(?:(?:with|w/|at)\s*)?(?:(?P<worse>dis(?:-?adv(?:antage)?|ad)?)|adv(?:antage)?)"
    rf"{WORD_ENDS}(?![0-9])"
)
_DENIED = r"(?:no|not|without|w/o)\s+(?:(?:with|at)\s+)?(?:dis)?adv(?:antage)?\b"

# The grammar's terminals. Of two that begin alike, the longer comes first.
MODIFIERS = {
    "KEEP_LOWEST": "kl",
    "KEEP_HIGHEST": "kh?",
    "DROP_HIGHEST": "[dp]h",
    "DROP_LOWEST": r"[dp]l|d(?=\s*[0-9])",
    "EXPLODE": "!!?|i?e",
    "REROLL_ONCE": "ro",
    "REROLL_UNTIL": "rr",
    "REROLL_SOMEHOW": "r",
    "TARGET_LOW": "tl",
    "TARGET": "t",
    "FAILURES": "f",
    "MIN": r"min?(?=\s*[0-9])|min(?=\s*\()",
    "MAX": r"max?(?=\s*[0-9])|max(?=\s*\()",
}
OPERATORS = {"PLUS": r"\+|plus", "MINUS": "-(?!>)|minus", "TIMES": r"[*x]", "OVER": "/"}
COMPARISONS = {
    "AT_LEAST": ">=|≥",
    "AT_MOST": "<=|≤",
    "ABOVE": ">",
    "BELOW": "<",
    "EXACTLY": "==?(?!>)",
}
_OTHERS = {
    "NUMBER": "[0-9]+",
    "_OPEN": r"\(",
    "_CLOSE": r"\)",
    "_BEGIN": r"\{",
    "_END": r"\}",
    "_COMMA": ",",
}


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def _any_of(terminals: dict[str, str]) -> str:
    return "|".join(f"(?P<{name}>{spelling})" for name, spelling in terminals.items())


_PIECES = {**OPERATORS, **MODIFIERS, **COMPARISONS, **_OTHERS}
_LETTERED = "|".join([DICE, "[0-9]+", "plus|minus|x|adv(?:antage)?|dis", *MODIFIERS.values()])

# Straight after dice or their count, d1 drops one. Anywhere else it is a die.
_MORE_DICE = rf"(?:(?<=\s)|(?<={COMPARISON}))(?=[0-9]+d(?!1(?![0-9]))){DICE}"
PIECE = pattern(_any_of({"DICE": DICE, **_PIECES}))
PIECE_AFTER_DICE = pattern(_any_of({"DICE": _MORE_DICE, **_PIECES}))
# A word that is all notation, such as "4d6kh3". "tree" and "R2D2" only happen to be.
RUN = pattern(
    rf"(?!r[0-9]+d)(?=\w*?(?:[0-9]|[kdp][hl]|{COMPARISON})|x?d[%f])(?:{_LETTERED})++(?!\w|{_JOINER})"
)
WORD = pattern(
    rf"https?://\S+|<a?[@#:][^\s<>]*>|[-=]+>|{_DENIED}|w/"
    rf"|\w+(?:(?:{_JOINER}|(?<=[0-9])[-/.:,](?=[0-9])(?!{DICE}))\w+)*"
)
EDGE_WORD = pattern(EDGE)
EDGE_AMONG_WORDS = pattern(rf"(?P<denied>\b{_DENIED})|(?<![\w'’])(?<!\w-){EDGE}")
KEEP_IN_WORDS = pattern(
    r"(?:(?P<keep>keep)|drop)(?:p?ing)?[\s_-]+(?:the\s+)?(?:(?P<before>[0-9]+)\s+)?"
    rf"(?:(?P<high>high)|low)est{WORD_ENDS}(?:\s*(?P<after>[0-9]+)(?!\w))?"
    r"(?:\s+(?:dic?e|rolls?)\b)?"
)
REPEAT = pattern(
    rf"(?P<times>[0-9]++)(?:\s*#(?=.*?{LONE_DICE})|\s+(?![-+])(?=(?:{EDGE}\s)?{TERM}))"
)
