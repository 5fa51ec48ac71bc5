"""What an event means for a session's recap. The journal keeps these beside its card."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from rules.core.model import Model

Part = Literal[
    "joined", "went", "met", "fought", "hurt", "bitten", "died", "turned", "destroyed", "plot",
    "found", "heard", "learned", "shown", "earned", "news", "said",
]  # fmt: skip


class Fact(Model):
    part: Part
    text: str = Field(max_length=2000)  # plain: a name, or for news and plot, a sentence
    amount: int = Field(default=0, ge=0, le=10**9)  # of XP, or of foes if there are several


def fact(part: Part, *texts: str) -> list[Fact]:
    return [Fact(part=part, text=text) for text in texts]


def fought(foes: Iterable[str]) -> list[Fact]:
    """A kind of foe is named once for each of them."""
    kinds = Counter(foes).items()
    return [Fact(part="fought", text=kind, amount=n if n > 1 else 0) for kind, n in kinds]
