"""A sheet as it is stored, which costs next to nothing until someone reads it."""

from dataclasses import dataclass
from typing import Any

from rules.core.play import AnyGame

_REMEMBERED = 20_000
# By a sheet's hash, since listing who is on stage would otherwise read every sheet.
_can_play: dict[int, bool] = {}


@dataclass(frozen=True)
class SheetText:
    game: AnyGame
    text: str

    def read(self) -> Any:
        return self.game.sheet.model_validate_json(self.text)

    def can_play(self) -> bool:
        known = _can_play.get(self._key)
        return self.remember(self.read()) if known is None else known

    def remember(self, sheet: Any) -> bool:
        """`sheet` is what this text reads as."""
        if len(_can_play) >= _REMEMBERED:
            _can_play.clear()
        return _can_play.setdefault(self._key, self.game.can_play(sheet))

    @property
    def _key(self) -> int:
        return hash((self.game.key, self.text))

    def __deepcopy__(self, _memo: object) -> "SheetText":
        return self
