"""Game time, in minutes since the midnight that began day 1."""

from rules.core.play import AnyPlay

HOUR = 60
DAY = 24 * HOUR
START = 12 * HOUR
DAWN = 6 * HOUR
DUSK = 20 * HOUR


def is_night(time: int) -> bool:
    return not DAWN <= time % DAY < DUSK


def spell_time(time: int) -> str:
    return f"day {time // DAY + 1}, {time % DAY // HOUR:02}:{time % HOUR:02}"


def is_dark(play: AnyPlay) -> bool:
    scene = play.campaign.scenes.get(play.channel_id)
    return scene.light == "night" if scene and scene.light else is_night(play.state.time)
