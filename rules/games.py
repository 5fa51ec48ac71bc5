"""Every game that the bot runs."""

from rules.armies.game import UNKNOWN_ARMIES
from rules.play import AnyGame
from rules.squad.game import ZOMBIE_SQUAD
from rules.superdead.game import SUPER_DEAD
from rules.undead.game import UNDEAD_AWAKENING

DEFAULT_GAME: AnyGame = SUPER_DEAD
_ALL: list[AnyGame] = [SUPER_DEAD, ZOMBIE_SQUAD, UNKNOWN_ARMIES, UNDEAD_AWAKENING]
GAMES: dict[str, AnyGame] = {game.key: game for game in _ALL}
