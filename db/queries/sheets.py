"""A sheet as it is stored, which costs next to nothing until someone reads it."""

import json
from dataclasses import dataclass
from typing import Any

from rules.core.changes import Document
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
        if (key := hash((self.game.key, self.text))) not in _can_play:
            if len(_can_play) >= _REMEMBERED:
                _can_play.clear()
            _can_play[key] = self.game.can_play(self.read())
        return _can_play[key]

    def document(self) -> Document:
        stored: Document = json.loads(self.text)
        return stored

    def __deepcopy__(self, _memo: object) -> "SheetText":
        return self
