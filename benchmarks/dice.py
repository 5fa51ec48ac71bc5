"""The roller beside Avrae's d20, and its costliest rolls beside a plain 2000d6."""

import platform
import subprocess
from functools import partial
from pathlib import Path
from random import SystemRandom
from statistics import median
from timeit import timeit

from rules.core.dice import Dice
from rules.dice import roll
from rules.dice.parsing import MAX_LENGTH
from rules.dice.reading import read
from rules.dice.rolling import roll_all

COMMON = ["1d20+5", "3d10", "4d6kh3", "2d10e10-2"]
ROUNDS, ROLLS = 60, 1000
RNG = SystemRandom()


def filled(start: str, piece: str) -> str:
    return start + piece * ((MAX_LENGTH - len(start)) // len(piece))


COSTLY = {
    "1000d6 and ten keeps": "1000d6" + "k999" * 10,
    "2000d6, then d1 to the length limit": filled("2000d6", "d1"),
    "2000d6, then k to the length limit": filled("2000d6", "k"),
    "1900d1000000, then ro1 to the limit": filled("1900d1000000", "ro1"),
    "1900d1000000, then e1 e2 e3 and so on": "1900d1000000"
    + "".join(f"e{n}" for n in range(1, 149)),
    "1000d1000000, all rerolled": "1000d1000000ro>0",
    "8d2, all rerolled 123 times": filled("8d2", "ro>0"),
    "500d2, exploding and counted": "500d2!t2f1",
    "20 repeats of 100 pools": filled("20 d6k", "+d6k")[:402],
    "20 repeats of 95 pools that explode": filled("20 d99!", "+d99!")[:477],
    "20 repeats of 492 keeps": filled("20 100d6", "k"),
    "20 repeats of 246 products": filled("20 100d6", "*1"),
    "20 repeats of brackets": filled("20 d6", "+(-d6k*1)"),
    "900d2, compounding, with min and max": "900d2!!min2max9",
    "2000d1000000, nearly all raised": "2000d1000000min999998max999999",
    "2000d6, left out of 20 groups": "min(1," * 20 + "2000d6" + ")" * 20,
    "20 repeats of a group of 100": "20 {" + ",".join(["d6"] * 100) + "}k50",
    "a label on each of 100 dice": filled("d6 a", "+d6 a"),
    "248 words": filled("1d20", " a"),
    "250 numbers": filled("1", "+1"),
}


def ours(text: str) -> int:
    return roll(Dice(RNG), text).total


def unseen(text: str) -> None:
    read.cache_clear()
    roll_all(Dice(RNG), text)


def against_d20(python: str) -> None:
    """The two take turns, so that a busy moment slows both. Each keeps its best round."""
    command = [python, str(Path(__file__).with_name("avrae.py"))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, bufsize=1) as avrae:

        def theirs(text: str, source: str) -> float:
            avrae.stdin.write(f"{text} {source} {ROLLS}\n")
            return float(avrae.stdout.readline())

        print(
            f"{'Rolls a second':<12} {'ours':>9} {'d20, SystemRandom':>20} {'d20, as shipped':>20}"
        )
        for text in COMMON:
            rounds = [
                (
                    timeit(partial(ours, text), number=ROLLS),
                    theirs(text, "system"),
                    theirs(text, "own"),
                )
                for _ in range(ROUNDS)
            ]
            mine, *others = (ROLLS / min(times) for times in zip(*rounds, strict=True))
            beside = "".join(f"{rate:>13,.0f} ({mine / rate:.2f}×)" for rate in others)
            print(f"{text:<14} {mine:>9,.0f}{beside}")


def costliest() -> None:
    print("\nRead afresh and rolled, beside 2000d6 (median of 30)")
    for name, text in COSTLY.items():
        rounds = [
            [timeit(partial(unseen, each), number=1) for each in (text, "2000d6")]
            for _ in range(30)
        ]
        cost, plain = map(median, zip(*rounds, strict=True))
        print(f"{name:<42} {cost * 1000:>6.1f} ms {cost / plain:>5.1f}×")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}")
    against_d20(".venv-d20/bin/python")
    costliest()
