"""What Super Dead's events mean for a recap."""

from collections.abc import Sequence

from rules.campaigns.sessions import SessionStarted
from rules.core.changes import Change
from rules.core.events import Event
from rules.core.facts import Fact, fact, fought
from rules.games.superdead.combat.battlefield.board import Board, Report
from rules.games.superdead.combat.lone_attacks import LoneAttack
from rules.games.superdead.director.acts.telling import Narrated
from rules.games.superdead.director.joining import Joined, LastWords
from rules.games.superdead.director.scenes.endings import TheEnd
from rules.games.superdead.harm.bites import Bitten
from rules.games.superdead.harm.death import Dying, Ended
from rules.games.superdead.harm.wounds import Injured, Wounded
from rules.games.superdead.heroes.advancement import Improved
from rules.games.superdead.heroes.gear import GearMoved, Sought
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world.generators import SettingOpened
from rules.games.superdead.world.places import Discovered
from rules.games.superdead.world.plot import EntryRevealed
from rules.games.superdead.world.travel import Travelled


def facts(event: Event) -> list[Fact]:
    return _of_a_fight(event) or _of_the_world(event) or _with_no_gm(event)


def met_in(play: SuperPlay, changes: Sequence[Change]) -> list[str]:
    """Meeting someone is told by no event, but undo's record has it."""
    paths = (change["path"] for change in changes if change.get("before") is False)
    keys = [path[2] for path in paths if path[:2] == ["state", "npcs"] and path[3:] == ["met"]]
    return [npc.name for key in keys if (npc := play.state.npcs.get(key)) and npc.met]


def _of_a_fight(event: Event) -> list[Fact]:
    match event:
        case Board():
            return fought(_unlettered([foe.name for foe in event.foes]))
        case Report():
            return [each for happening in event.happenings for each in facts(happening)]
        case LoneAttack() if event.foe:
            return fact("fought", event.foe)
        case Wounded() if event.met.wounds:
            return fact("hurt", event.name)
        case Injured() | Dying():
            return fact("hurt", event.name)
        case Bitten():
            return fact("bitten", event.name)
        case Ended():
            return fact("died" if event.end == "dead" else "turned", event.name)
    return []


def _unlettered(names: Sequence[str]) -> list[str]:
    """Soldier A and Soldier B are one kind of foe, but Agent X is a name."""
    kinds = {name.removesuffix(" A") for name in names if name.endswith(" A")}
    return [name[:-2] if name[:-2] in kinds else name for name in names]


def _of_the_world(event: Event) -> list[Fact]:
    match event:
        case Travelled():
            return fact("went", event.stops[-1].name)
        case Discovered():
            return fact("went" if event.here else "heard", event.name)
        case SettingOpened():
            return [*fact("went", event.start), *fact("news", f"It began in {event.name}")]
        case Sought() if event.found:
            return fact("found", event.found.name)
        case GearMoved(how="takes"):
            return fact("found", event.item.name)
        case EntryRevealed():
            return fact("learned", f"“{event.text}”")
        case Improved():
            return fact("news", f"{event.name} reached level {event.level}")
    return []


def _with_no_gm(event: Event) -> list[Fact]:
    match event:
        case SessionStarted() if event.title:
            return fact("plot", event.kickoff.situation)
        case Narrated() if event.recap:
            return fact("plot", event.recap)
        case Joined():
            return fact("joined", event.hero.name)
        case LastWords():
            return fact("plot", f"{event.name}'s last words were “{event.words}”")
        case TheEnd():
            return fact("plot", f"{event.recap} The end: “{event.name}”.")
    return []
