"""Whether living foes stand once the fight has turned against them."""

from rules.core.events import Event, Secret
from rules.core.refusal import Refusal
from rules.games.superdead.combat.battlefield import positions, report, waiting
from rules.games.superdead.combat.battlefield.events import Became, Tried
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.saves import hero_save


class MoraleTested(Secret, kind="superdead.MoraleTested", record="none"):
    silent: bool = True
    fight_id: str
    breaking: list[str]


def test(play: SuperPlay, fight: Fight) -> list[Event]:
    """Once: when half of them are down, or their leader is."""
    living = [each for each in fight.foes.values() if each.camp == "foes"]
    down, rest = [e for e in living if not e.standing], [e for e in living if e.standing]
    shaken = len(down) >= len(rest) or any(each.leader for each in down)
    if fight.morale_tested or fight.showdown or not (rest and shaken):
        return []
    fight.morale_tested = True
    for foe in rest:
        saved = hero_save(play, positions.body(play, foe), "courage")
        outcome = "stands firm" if saved.save.passed else "is ready to break"
        tried = Tried(name=foe.name, purpose="morale", outcome=outcome, saves=[saved])
        report.append_secretly(fight, [tried])
        fight.wavering = [*fight.wavering, *([] if saved.save.passed else [foe.id])]
    names = [fight.foes[key].name for key in fight.wavering]
    return [MoraleTested(fight_id=fight.id, breaking=names)]


def rule_on(play: SuperPlay, fight: Fight, *, breaks: bool) -> list[Event]:
    """They run, or give up if they are too close to."""
    if not fight.wavering:
        raise Refusal("That has been ruled on already.")
    ground, events = Ground(play, fight), []
    for foe in [each for each in ground.extras if breaks and each.id in fight.wavering]:
        foe.surrendered = any(each.camp == "party" for each in ground.engaged(foe))
        report.note(
            fight, [Became(name=foe.name, state="surrendered" if foe.surrendered else "fled")]
        )
        events += [] if foe.surrendered else waiting.dismiss(play, fight, foe)
    fight.wavering = []
    return events
