"""The shapes of the domains, their defenses and the things that measure time."""

from cogs.kit.art.canvas import Pen


def skull(pen: Pen) -> None:
    pen.oval(50, 42, 38, 36)
    pen.stroke(22, 37, 80, 63, 80)
    pen.polygon(26, 60, 74, 60, 74, 80, 26, 80)
    pen.ink = 0
    pen.oval(35, 48, 10.5)
    pen.oval(65, 48, 10.5)
    pen.polygon(50, 57, 56, 69, 44, 69)
    for x in (39, 50, 61):
        pen.stroke(3.5, x, 79, x, 94)


def ghost(pen: Pen) -> None:
    pen.oval(50, 38, 33)
    pen.polygon(17, 38, 83, 38, 88, 94, 73, 81, 62, 96, 50, 81, 38, 96, 27, 81, 12, 94)
    pen.ink = 0
    pen.oval(37, 36, 6.5, 9)
    pen.oval(63, 36, 6.5, 9)
    pen.oval(50, 60, 6.5, 11)


def dead_tree(pen: Pen) -> None:
    pen.polygon(26, 96, 42, 84, 44, 44, 56, 44, 58, 84, 74, 96)
    pen.stroke(8, 50, 50, 47, 28, 54, 8)
    pen.stroke(7, 48, 62, 26, 46, 20, 22)
    pen.stroke(7, 52, 54, 73, 40, 80, 17)
    pen.stroke(5, 26, 46, 8, 44)
    pen.stroke(5, 73, 40, 92, 43)
    pen.stroke(5, 47, 28, 35, 14)


def shield(pen: Pen) -> None:
    pen.polygon(50, 2, 68, 12, 90, 15, 88, 52, 76, 78, 50, 98, 24, 78, 12, 52, 10, 15, 32, 12)


def broken_shield(pen: Pen) -> None:
    shield(pen)
    pen.ink = 0
    pen.stroke(10, 58, 0, 40, 36, 62, 56, 44, 100)


def diamond(pen: Pen) -> None:
    pen.polygon(50, 0, 94, 50, 50, 100, 6, 50)


def flame(pen: Pen) -> None:
    pen.oval(50, 72, 25, 28)
    pen.polygon(56, 0, 60, 26, 73, 60, 26, 64, 34, 38)


def glow(pen: Pen) -> None:
    for step in range(50):
        pen.ink = step**2 // 22
        pen.oval(50, 50, 50 - step)


def crystal(pen: Pen) -> None:
    pen.polygon(50, 0, 67, 22, 61, 98, 39, 98, 33, 22)
    pen.polygon(8, 36, 27, 46, 35, 98, 28, 98, 9, 60)
    pen.polygon(92, 30, 91, 56, 72, 98, 65, 98, 72, 44)
    pen.ink = 150
    pen.polygon(50, 0, 67, 22, 61, 98, 50, 98)


def hourglass(pen: Pen) -> None:
    pen.stroke(6, 20, 4, 80, 4)
    pen.stroke(6, 20, 96, 80, 96)
    pen.polygon(25, 10, 75, 10, 72, 28, 53, 50, 72, 72, 75, 90, 25, 90, 28, 72, 47, 50, 28, 28)


def gate(pen: Pen) -> None:
    pen.oval(50, 42, 42)
    pen.polygon(8, 42, 92, 42, 92, 100, 8, 100)
    pen.ink = 0
    pen.oval(50, 42, 24)
    pen.polygon(26, 42, 74, 42, 74, 100, 26, 100)
    for x, y in [(17, 86), (17, 62), (19, 34), (36, 13), (64, 13), (81, 34), (83, 62), (83, 86)]:
        pen.stroke(1.8, x - 2, y + 5, x - 2, y - 5, x + 3, y - 2, x - 2, y + 1, x + 3, y + 5)


def egg(pen: Pen) -> None:
    for step in range(21):
        pen.oval(50, 62 - 1.8 * step, 37 - 0.65 * step)
    pen.ink = 0
    pen.stroke(2, 16, 50, 32, 60, 43, 46, 56, 62, 68, 48, 85, 57)


def orb(pen: Pen) -> None:
    pen.oval(50, 42, 41)
    pen.polygon(32, 87, 68, 87, 76, 100, 24, 100)
