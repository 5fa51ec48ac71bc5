"""A picture as plain data, which a card stores and the outbox draws."""

import json
from hashlib import sha256
from typing import Any, ClassVar

from bot.ui.markdown import clip
from rules.core.model import Model

_ALT_TEXT = 1024
_KINDS: dict[str, type["Drawing"]] = {}


class Picture(Model):
    """What a card keeps of a `Drawing`."""

    kind: str
    subject: dict[str, Any]
    alt: str
    can_wait: bool = False  # more is about to change, so a message keeps the picture that it has

    @property
    def file_name(self) -> str:
        """The same for the same picture, which is then not uploaded again."""
        digest = sha256(json.dumps(self.subject, sort_keys=True).encode()).hexdigest()
        return f"{self.kind}-{digest[:12]}.png"

    def replaces(self, shown: str | None) -> bool:
        """Whether a message that has the picture of this name should get this one."""
        return shown is None or (shown != self.file_name and not self.can_wait)

    def png(self) -> bytes:
        return _KINDS[self.kind].model_validate(self.subject).png()


class Drawing(Model):
    """All that a picture shows. Its bytes depend on nothing else, so they can hold no secret."""

    KIND: ClassVar[str]

    def __init_subclass__(cls, kind: str, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.KIND, _KINDS[kind] = kind, cls

    def picture(self, *, can_wait: bool = False) -> Picture:
        subject = self.model_dump(mode="json", exclude_defaults=True)
        alt = clip(self.alt(), _ALT_TEXT)
        return Picture(kind=self.KIND, subject=subject, alt=alt, can_wait=can_wait)

    def alt(self) -> str:
        raise NotImplementedError

    def png(self) -> bytes:
        """It runs off the event loop."""
        raise NotImplementedError
