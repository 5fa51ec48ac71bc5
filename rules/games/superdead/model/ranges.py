"""Distances in feet, and the four bands that they fall in."""

from rules.games.superdead.model.items import BANDS, Band

IMMEDIATE = 30
CLOSE = 300
NEAR = 999
FARTHEST = 100_000
MAX_FEET = 10_000  # that a GM can name
WALK, SPRINT = 30, 100
# Where someone stands when a GM names only a band.
USUAL_FEET: dict[Band, int] = {"immediate": 15, "close": 90, "near": 500, "far": 1200}
LIMITS: dict[Band, int] = {"immediate": IMMEDIATE, "close": CLOSE, "near": NEAR, "far": FARTHEST}


def band_at(feet: int) -> Band:
    return next((band for band, limit in LIMITS.items() if feet <= limit), "far")


def shifted(band: Band, steps: int) -> Band:
    return BANDS[max(0, min(BANDS.index(band) + steps, len(BANDS) - 1))]
