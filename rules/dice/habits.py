"""What people bring from other bots, or say in words, that would pass for a label.

Each is refused with our way to write it, so that no part of it is rolled.
"""

from rules.core.refusal import Refusal
from rules.dice.spelling import COMPARISON, DICE, LETTER, LONE_DICE, TERM, pattern

_ALONE = rf"(?=\s*(?:$|[-+*/,)]|{COMPARISON}|k[hl0-9]|drop|keep|for\b))"  # no sentence goes on
_AFTER_A_TERM = r"(?<=[0-9%!)])[\s,(]++"
_SPELLED = "(?:one|two|three|four|five|six|seven|eight|nine|ten)"
_END = "(?:high|low)est"
_THE = r"\s+(?:the\s+)?"
_HIDING = "To hide a roll, leave that out and use the private or the to_gm option."
_WHICH = r"I can't tell which dice “\1” leaves. Write drop lowest, keep highest 3, dl1 or kh3."

# Each pattern with its reply, which may use its groups. The first that matches is answered.
_SHORTCUTS = {
    rf"(?:(?:(?!{LONE_DICE})\D)*[]:)]\s*)?(?:[0-9]+\s*#\s*)?"
    r"[-+]\s*(d20|d%|(?<=\+)d[0-9]+)(?![0-9])": (
        r"Bots disagree on a sign before “\1”. Write \1 adv or \1 dis, or 1\1 after a real sign."
    ),
    r"sw([0-9]+)\b": r"That is another bot's shortcut. Write {1d\1!, 1d6!}kh1.",
    r"([0-9]+)cod\b": r"That is another bot's shortcut. Write \1d10!t8.",
    r"([0-9]+)wod([0-9]+)": r"That is another bot's shortcut. Write \1d10t\2f1.",
    r"sr([0-9]+)\b": r"That is another bot's shortcut. Write \1d6t5.",
    r"alien([0-9]+)": r"That is another bot's shortcut. Write \1d6t6.",
    rf"([0-9]*d6)\s+alien{_ALONE}": r"That is another bot's shortcut. Write \1t6.",
    rf"wng\s+(?:dn[0-9]+\s+)?({DICE})": r"That is another bot's shortcut. Write \1t4 to count.",
    r"dndstats\b": "That is another bot's shortcut. Write 6 4d6kh3.",
    r"([0-9]+)k([0-9]+)\b": r"That names no die. For \1 tens that keep \2, write \1d10!!k\2.",
    rf"[/!.](?:w|[bgps]r|gmr)\s|/?(?:gm|blind|self)roll\b|(?:p|private|secret)\s{TERM}": (
        f"That is how another bot hides dice. {_HIDING}"
    ),
    rf"(s|nr|ul)\s{TERM}": r"“\1” is another bot's flag. Leave it out, and start with the dice.",
    rf"(?:[/!.]?(?:rr|multiroll|repeat)\s+(?=[0-9]+\s)|(?=[0-9]+\s+times))([0-9]++).*?({DICE})": (
        r"To repeat a roll, put only the number before it: \1 \2."
    ),
}
_NOTATION = {
    r"(?:^|[-+*/(,])\s*+([0-9]*+)\s*+d\s+([0-9]+)": r"Dice have no space inside. Write \1d\2.",
    r"d[0-9]+\s*(-\s*[lh])\b": _WHICH,
    rf"(?<!{LETTER})c[sf]\s*(?:{COMPARISON}|[0-9])": (
        "I have no cs or cf. To count dice, write 5d10>=8, and add f1 to take away the ones."
    ),
    rf"(?<=[0-9])\s*f\s*{COMPARISON}": "An f takes only a number. Write f1, for 1 or less.",
    rf"d[0-9]+(?:xo|x(?=\s*(?:$|{COMPARISON}|k)))": "Here x multiplies. To explode, write 3d6!.",
    r"=[<>]\s*[0-9]": "That comparison is back to front. Write >= or <=.",
    r"\s-(b|d|rr|dc|t|h|phrase)(?:\s|$)": (
        r"“-\1” is another bot's flag. Write a bonus as +2, and put # before a comment."
    ),
    rf"\b(floor|ceil|round|abs|sqrt)\s*\((?=[^)]*?{LONE_DICE}|[0-9\s]*/)": (
        r"I have no \1( ). Here / rounds down, (1d6+1)/2 rounds up, and max( ) sets a least total."
    ),
    rf"{LETTER}{{3}}(?<!r[or])\s+<3(?![0-9])": (
        "I can't tell whether “<3” is a heart. Put # before it if so, or else write < 3."
    ),
}
_WORDS = {
    rf"{_AFTER_A_TERM}(?:private|secret|to[_ ]gm)(?:ly)?(?::\s*true)?\W*$": (
        f"That word would only be a title. {_HIDING}"
    ),
    rf"(?:{_AFTER_A_TERM}|{_END}[\s,]+)(?:twice|thrice|(?:[0-9]+|{_SPELLED})\s+times)\W*$": (
        "That would only be a title. To repeat a roll, put the number first, as in 2 1d20."
    ),
    rf"{_AFTER_A_TERM}(?:half|halved|doubled?)\W*$|^\s*(?:half|double|twice)(?:\sof)?\s{TERM}": (
        "That word would only be a title. Write (8d6)/2 to halve, or (2d6)x2 to double."
    ),
    rf"\b(add|subtract|times|(?:multipl|divid)\w+ by)\s{TERM}(?!\w*\s+{LETTER})": (
        r"I don't read “\1” as arithmetic. Use + - x or /, or put # before a comment."
    ),
    rf"\b(?!one)({_SPELLED})\s+(?=d[0-9%])": r"Write “\1” in figures, with no space: 3d6.",
    rf"(?:\b(?:plus|minus)\s|\s[-+]\s?)({_SPELLED}){_ALONE}": r"Write “\1” in figures.",
    rf"(?<={LETTER})\s*\+\s*+(?!{LONE_DICE})({LETTER}+(?:\s+[0-9]+{_ALONE}|(?=\s*[-+]{TERM})))": (
        r"I can't tell whether “\1” is added. Put its number after the +, or # before a comment."
    ),
    rf"\b((?:keep|drop){_THE}(?:{_END}\s+{_SPELLED}|{_SPELLED}\s+{_END}))\b": _WHICH,
    rf"\b((?:keep|drop)\s+(?:[0-9]+|{_SPELLED})){_ALONE}": _WHICH,
    rf"\b((?:keep|drop|take){_THE}(?:[0-9]+\s+)?(?:best|worst|top|bottom|(?:high|low)(?:er)?)"
    rf"(?:\s*[0-9]+)?){_ALONE}": _WHICH,
    rf"((?:\b(?:take|discard|remove|ignore|without|minus)|\s-){_THE}{_END}(?:\s*[0-9]+)?)"
    rf"{_ALONE}": _WHICH,
    rf"d[0-9]+[\s,]+({_END}(?:\s*[0-9]+)?|(?:best|worst|top)\s+[0-9]+){_ALONE}": _WHICH,
    r"\bre-?roll(?:ing)?\s+(?:(?:all|any|on)\s+)?(?:[0-9]+'?s?\b|ones|twos|<)": (
        "That would only be a title. Write 2d6ro1 to reroll 1s once, or 2d6rr1 until they go."
    ),
    rf"{_AFTER_A_TERM}explod(?:es?|ing)(?: dice| on)?(?:\s*[0-9]+s?)?{_ALONE}"
    rf"|^\s*exploding\s{TERM}": "That would only be a title. To explode, write 3d6! or 3d6!>=5.",
    rf"\b(?:count|success(?:es)?)\s+(?:on\s+)?([0-9]+)s?{_ALONE}": (
        r"That would only be a title. To count, put >=\1 or =\1 straight after the dice."
    ),
    rf"\b(min|max)imum\s+(?:of\s+)?([0-9]+){_ALONE}": (
        r"Write \1\2 after dice to hold each die, or max(1d4-2, 1) or min(2d6, 9) for a total."
    ),
    rf"{_AFTER_A_TERM}ea{_ALONE}|\b(?:double|triple|super)\s+(?:dis)?adv": (
        "Advantage here is two dice. Write 3d20kh1 for the best of three, or 3d20kl1 for the worst."
    ),
    r"\b((?:dis-?)?ad?v[ae]n?ta?ge|(?:des)?(?:ventaja|vantagem)|s?vantaggio|(?:vor|nach)teil"
    r"|désavantage)\b(?<!advantage)": (
        r"If “\1” changes the roll, write adv or dis. If not, put # before it."
    ),
}
_HABITS = [
    *((pattern(rf"\s*+(?:{habit})").match, reply) for habit, reply in _SHORTCUTS.items()),
    *((pattern(habit).search, reply) for habit, reply in (_NOTATION | _WORDS).items()),
]


def refuse_habits(text: str) -> None:
    """`text` is one roll, without its comment or what its square brackets hold."""
    for find, reply in _HABITS:
        if found := find(text):
            raise Refusal(found.expand(reply))
