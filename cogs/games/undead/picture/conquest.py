"""What the board keeps of its picture, and the same in words."""

from bot.ui.drawings import Drawing
from bot.ui.markdown import counted
from cogs.games.undead.picture.banners import Banner, banner_of
from rules.games.undead.model.book import BOOK, CandleTheme
from rules.games.undead.world.board import Board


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

        return paint(self.title, self.rot, self.banners, self.theme, self.reading, self.candles)


def war_table(board: Board, title: str) -> WarTable:
    return WarTable(
        title=title,
        theme=board.theme,
        reading=board.reading,
        candles=board.candles,
        rot=board.least_rot,
        banners=[banner_of(front) for front in board.fronts],
    )
