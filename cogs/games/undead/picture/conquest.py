"""What the board keeps of its picture, and the same in words."""

from typing import Literal

from bot.ui.drawings import Drawing
from bot.ui.markdown import counted
from rules.core.model import Model
from rules.games.undead.model.book import BOOK, CandleTheme, Domain
from rules.games.undead.world.board import Board, FrontLine

Shield = Literal["standing", "confronted", "secret"]
Standing = Literal["", "empowered", "threatened", "dominated"]


class Banner(Model):
    """A domain, and the faction that it is up against."""

    domain: Domain
    rating: int
    faction: str
    shields: list[Shield]
    state: Standing


class WarTable(Drawing, kind="conquest"):
    title: str
    theme: CandleTheme
    reading: str
    candles: list[tuple[int, int]]  # each one's spent ticks, and its size
    rot: int
    banners: list[Banner]

    def alt(self) -> str:
        time = f"{BOOK.candles[self.theme].name} at {self.reading}"
        parts = [self.title, *([time] if self.candles else [])]
        for each in self.banners:
            left = counted(len(each.shields) - each.shields.count("confronted"), "defense")
            domain = ", ".join(filter(None, [f"{each.domain.title()} {each.rating}", each.state]))
            parts.append(f"{domain}, against {each.faction}, with {left} left")
        return ". ".join([*parts, f"Rot {self.rot}."])

    def png(self) -> bytes:
        from cogs.games.undead.picture.crypt import paint  # Pillow waits until needed

        return paint(self)


def war_table(board: Board, title: str) -> WarTable:
    return WarTable(
        title=title,
        theme=board.theme,
        reading=board.reading,
        candles=board.candles,
        rot=board.least_rot,
        banners=[_banner(front) for front in board.fronts],
    )


def _banner(front: FrontLine) -> Banner:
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
