"""The shapes of the fighters. Each faces right, with its feet at the bottom."""

from cogs.kit.art.canvas import Pen, Shape
from rules.games.superdead.combat.battlefield.tokens import Figure


def person(pen: Pen) -> None:
    pen.oval(52, 13, 10.5)
    pen.stroke(19, 50, 36, 49, 55)
    pen.stroke(10.5, 45, 60, 42, 78, 36, 94)
    pen.stroke(10.5, 53, 60, 60, 76, 60, 94)
    pen.stroke(8, 43, 32, 33, 45, 34, 58)
    pen.stroke(8, 56, 32, 66, 46, 76, 38)


def caped(pen: Pen) -> None:
    pen.oval(54, 12, 10.5)
    pen.polygon(39, 27, 69, 27, 62, 58, 46, 58)
    pen.stroke(11, 50, 58, 45, 77, 40, 94)
    pen.stroke(11, 58, 58, 64, 77, 68, 94)
    pen.stroke(8, 41, 30, 29, 44, 44, 55)
    pen.stroke(8, 67, 30, 79, 44, 64, 55)
    pen.ink = 0
    pen.polygon(54, 31, 60, 37, 54, 46, 48, 37)
    pen.stroke(3.2, 54, 11, 65, 11)


def cape(pen: Pen) -> None:
    pen.polygon(44, 24, 64, 26, 62, 60, 52, 82, 40, 76, 28, 84, 18, 73, 3, 72, 16, 52, 30, 34)


def shambler(pen: Pen) -> None:
    pen.oval(57, 17, 10.5)
    pen.stroke(19, 46, 36, 39, 56)
    pen.stroke(10.5, 36, 60, 31, 79, 16, 93)
    pen.stroke(10.5, 43, 61, 53, 76, 50, 94)
    pen.stroke(7, 50, 33, 70, 35, 86, 31, 91, 37)
    pen.stroke(7, 48, 42, 65, 48, 80, 46, 84, 53)
    pen.ink = 0
    pen.oval(61, 15, 2.4)
    pen.polygon(60, 22, 69, 20, 67, 27)


def cricket(pen: Pen) -> None:
    pen.oval(78, 46, 10.5)
    pen.stroke(17, 62, 52, 46, 49, 32, 58)
    pen.stroke(9, 30, 60, 44, 76, 24, 95)
    pen.stroke(9, 28, 58, 14, 74, 5, 93)
    pen.stroke(7, 62, 55, 59, 76, 68, 96)
    pen.stroke(7, 64, 56, 79, 69, 94, 66)
    pen.ink = 0
    pen.oval(82, 44, 2.4)
    pen.polygon(81, 51, 90, 48, 88, 56)


def popper(pen: Pen) -> None:
    pen.oval(56, 15, 10)
    pen.oval(48, 52, 26, 28)
    pen.stroke(11, 38, 74, 33, 94)
    pen.stroke(11, 57, 74, 61, 94)
    pen.stroke(7, 62, 34, 80, 38, 90, 35)
    pen.stroke(7, 30, 36, 17, 50, 15, 62)
    pen.ink = 0
    for x, y, size in [(60, 13, 2.4), (57, 52, 5), (42, 62, 3.5), (41, 44, 2.6)]:
        pen.oval(x, y, size)


def fallen(pen: Pen) -> None:
    pen.oval(13, 88, 10)
    pen.stroke(17, 35, 91, 54, 91)
    pen.stroke(9, 58, 94, 95, 95)
    pen.stroke(9, 58, 88, 72, 76, 84, 92)


def wall(pen: Pen) -> None:
    for row, bricks in enumerate([3, 3, 2]):
        for brick in range(bricks):
            x, y = 13 + 31 * brick + 15 * (bricks == 2) + 6 * (row == 1), 89 - 21 * row
            pen.stroke(19, x - 2, y, x + 9, y)


def shadow(pen: Pen) -> None:
    pen.oval(50, 92, 42, 7)


def drop(pen: Pen) -> None:
    pen.oval(50, 66, 32)
    pen.polygon(50, 0, 78, 50, 22, 50)


SHAPES: dict[Figure, Shape] = {
    "person": person,
    "super": caped,
    "shambler": shambler,
    "cricket": cricket,
    "popper": popper,
    "horde": shambler,
}
