"""Times Avrae's d20 in its own environment, one request a line, for `benchmarks.dice`."""

import random
import sys
from functools import partial
from timeit import timeit

import d20


def total(text: str) -> int:
    # It builds every die at once, but adds them up only when asked.
    return d20.roll(text).total


for request in sys.stdin:
    text, source, number = request.split()
    d20.expression.random = random.SystemRandom() if source == "system" else random
    print(timeit(partial(total, text), number=int(number)), flush=True)
