"""The registry of every game that the bot runs."""

from rules.core.play import AnyGame
from rules.games.armies.game import UNKNOWN_ARMIES
from rules.games.squad.game import ZOMBIE_SQUAD
from rules.games.superdead.game import SUPER_DEAD
from rules.games.undead.game import UNDEAD_AWAKENING

DEFAULT_GAME: AnyGame = SUPER_DEAD
_ALL: list[AnyGame] = [SUPER_DEAD, ZOMBIE_SQUAD, UNKNOWN_ARMIES, UNDEAD_AWAKENING]
GAMES: dict[str, AnyGame] = {game.key: game for game in _ALL}
