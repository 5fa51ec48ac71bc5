"""Every game that the bot runs."""

from rules.play import AnyGame
from rules.superdead.game import SUPER_DEAD

DEFAULT_GAME: AnyGame = SUPER_DEAD
GAMES: dict[str, AnyGame] = {game.key: game for game in [SUPER_DEAD]}
