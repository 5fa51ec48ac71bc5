"""Mutates dice text for some minutes. Anything but a card that fits, or a refusal, is a finding."""

import sys
from collections import Counter
from random import Random
from time import monotonic

from bot.ui.render import message
from cogs.dice.cards.odds import dice_odds, different_rolls
from cogs.dice.cards.rolls import rolled_openly
from cogs.dice.cog import how_it_reads
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.dice.events import Result, RolledOpenly
from rules.dice.macros import resolve
from rules.dice.rolling import roll_all

PIECES = [
    *"0123456789dkefrtx!%+-*/()<>=;#[]{} \n\t\0−×÷≥@`\\_.,İıſ\N{KELVIN SIGN}²٣💥\N{NO-BREAK SPACE}",
    *["d6", "3d10", "d66", "4dF", "d%", "1d1", "999d1000000", "1000000000", "20 ", "; d20", ">="],
    *["kh", "kl", "dl", "dh", "pl", "ph", "ie", "ro", "rr", "tl", "f1", " adv", " dis", " word"],
    *["!!", "min2", "ma5", "=6", "max(d6,", "{d8,", "}kh", "3#", " advantage", " drop lowest"],
    *[" plus ", "(word) ", "axe", "2 axe+1", "[[", " ! "],
]
SAVED = {"axe": "1d8+3 >= 9 # chop", "word": "d4; d6"}
_ODDS_SHARE = 0.01
_SLOW = 3


def mutated(rng: Random, pool: list[str]) -> str:
    text = rng.choice(pool)
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 2, 20])
        piece = rng.choice([rng.choice(PIECES)] * 6 + ["", rng.choice(pool), text[start:end] * 30])
        text = text[:start] + piece + text[end:]
    return text


def check(rng: Random, text: str) -> None:
    assert all(how_it_reads(text, SAVED).values())
    text = resolve(SAVED, text).text
    result = Result(member_id=2**63, name="", rolls=roll_all(Dice(rng), text))
    assert Result.model_validate_json(result.model_dump_json()).model_dump_json()
    card = rolled_openly(RolledOpenly(result=result, again="#"))
    embed = message(card)["embed"]
    assert embed.title == card.title
    assert embed.description == "\n".join([*card.lines, card.status])
    if rng.random() < _ODDS_SHARE:
        start = monotonic()
        try:
            dice_odds("", different_rolls(text), rng.choice([None, 0, 7, -(10**9)]))
        finally:
            assert monotonic() - start < _SLOW


def fuzz(minutes: float, seed: int) -> int:
    rng, pool, counts = Random(seed), ["1d20+5", "4d6kh3", "3d10!t6f1", "(d6)"] * 50, Counter()
    end = monotonic() + 60 * minutes
    while monotonic() < end:
        text = mutated(rng, pool)
        try:
            check(rng, text)
        except Refusal:
            counts["refused"] += 1
        except Exception as error:
            counts["findings"] += 1
            print(f"{text!r}: {error!r}", flush=True)
        else:
            counts["rolled"] += 1
            # A comment takes any mutation, and would soon be all that is left.
            plain = (
                "#" not in text and "[" not in text and " word" not in text and " ! " not in text
            )
            if plain and (len(text) < 40 or rng.random() < 0.2):
                pool[rng.randrange(4, len(pool))] = text
    print(dict(counts))
    return counts["findings"]


if __name__ == "__main__":
    sys.exit(bool(fuzz(float(sys.argv[1]), int(sys.argv[2]))))
