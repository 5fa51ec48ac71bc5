"""What the picture shows of each domain."""

from typing import Literal

from rules.core.model import Model
from rules.games.undead.model.book import Domain
from rules.games.undead.world.board import FrontLine

Shield = Literal["standing", "confronted", "secret"]
Standing = Literal["", "empowered", "threatened", "dominated"]


class Banner(Model):
    """A domain, and the faction that it is up against."""

    domain: Domain
    rating: int
    faction: str
    shields: list[Shield]
    state: Standing


def banner_of(front: FrontLine) -> Banner:
    shields: list[Shield] = ["confronted" if met else "standing" for _, met in front.defenses]
    secrets: list[Shield] = ["secret"] * front.secrets
    states: dict[Standing, object] = {
        "dominated": front.dominated,
        "threatened": front.threat,
        "empowered": front.empowered,
    }
    return Banner(
        domain=front.domain,
        rating=front.rating,
        faction=front.faction,
        shields=[*shields, *secrets],
        state=next((state for state, holds in states.items() if holds), ""),
    )
