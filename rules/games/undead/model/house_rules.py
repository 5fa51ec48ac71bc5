"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from rules.games.undead.model.book import CandleTheme
from rules.kit.house_rules import Switches


class HouseRules(Switches):
    candle: Literal["6", "9", "12", "18", "6+4+2", "8+6+4", "none"] = "6"
    """The Candle's ticks, or three Candles in turn. With none, the GM calls the end."""
    advancement: Literal["rot", "xp", "discovery"] = "rot"
    """Whether advancements come from rot, from every 9 XP, or from discovery raids."""
    empowering: Literal["each_domain", "one_domain"] = "each_domain"
    """What moves may empower in one conquest phase."""
    theme: CandleTheme = "candle"
    """What measures your time, in the Candle's place."""
