"""What a board keeps of its picture, and the same in words."""

from bot.ui.drawings import Drawing
from cogs.games.superdead.combat.picture.layout import spots_of
from rules.games.superdead.combat.battlefield.tokens import Token
from rules.games.superdead.model.ranges import band_at


class Battlefield(Drawing, kind="fight"):
    title: str
    tokens: list[Token]
    night: bool

    def alt(self) -> str:
        chase = any(each.figure == "horde" for each in self.tokens)
        parts, last = [self.title], None
        for spot in spots_of(self.tokens):
            gap = "" if last is None else f"{spot.near - last:,} ft on: "
            band = f"At {band_at(-spot.near)} range: " if spot.near else ""
            parts.append((band if chase else gap) + ", ".join(map(_described, spot.tokens)))
            last = spot.near
        return ". ".join(parts) + "."

    def png(self) -> bytes:
        from cogs.games.superdead.combat.picture.street import paint  # Pillow waits until needed

        return paint(self.title, self.tokens, night=self.night)


def _described(token: Token) -> str:
    count = f" ×{token.count}" if token.count > 1 else ""
    return token.name + count + (f" ({', '.join(token.marks)})" if token.marks else "")
