"""Charts and maps load no plotting library, which would take a third more memory."""

import subprocess
import sys

_SCRIPT = """
import sys
from cogs.dice.cards.odds import dice_odds, different_rolls
from cogs.games.superdead.world.cards.drawing import picture
from rules.games.superdead.model.world import Map, Place

dice_odds("", different_rolls("3d6; 2d10"), 12)
picture(Map(places={"mill": Place(name="Mill")}))
print(sorted({"PIL", "matplotlib", "numpy"} & sys.modules.keys()))
"""


def test_only_pillow_is_loaded():
    loaded = subprocess.run([sys.executable, "-c", _SCRIPT], capture_output=True, check=True)
    assert loaded.stdout.strip() == b"['PIL']"
