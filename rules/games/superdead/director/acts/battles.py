"""A GM's part in a fight: starting it, pressing Resolve, ruling by the defaults, and ending it."""

from rules.core.events import Event
from rules.core.likeness import key_of
from rules.games.superdead.combat import decisions, hordes, muster, roster, showdowns
from rules.games.superdead.combat.battlefield import board, positions, report, waiting
from rules.games.superdead.combat.battlefield.events import Became, Contested
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import phases
from rules.games.superdead.director.acts import omens, party, telling
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.shapes import Foes
from rules.games.superdead.harm import death
from rules.games.superdead.model.fight import Extra, Fight, Fighter
from rules.games.superdead.model.ranges import USUAL_FEET
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.model.story import Battle

_MOST_ALLIES = 2


class Stalled(Event, kind="superdead.Stalled", record="none"):
    """A fight is kept just as it is, until somebody comes to it."""


def under_way(play: SuperPlay) -> Fight | None:
    return play.state.fights.get(play.campaign.channel_id)


def start(play: SuperPlay, foes: Foes) -> list[Event]:
    battle = story(play).battle = Battle(
        won=foes.won, recap=foes.recap, lost=foes.lost, fled=foes.fled
    )
    battle.hushed = foes.hushes
    if foes.showdown:
        villain = party.npc_for(play, party.person(play, foes.who))
        # More heroes share out the risk, so the villain lasts longer.
        villain.toughness += len(party.heroes(play)) - 1
        battle.villain = key_of(villain.name)
        play.state.arrivals = {}
        named = muster.read(play, villain.name, USUAL_FEET["close"])
        return [*telling.teach(play, "showdown"), *showdowns.start(play, named, None)]
    count = len(party.heroes(play)) if foes.each else 1
    cast = roster.Cast(
        muster.read(play, f"{count} {foes.who}", USUAL_FEET["immediate"]), allies=_allies(play)
    )
    return [*telling.teach(play, "fight"), *roster.bring(play, cast)]


def stand(play: SuperPlay) -> list[Event]:
    """Against the zombies that have just arrived."""
    cast = roster.Cast(allies=_allies(play))
    return [*telling.teach(play, "fight"), *roster.start(play, cast)]


def flee(play: SuperPlay) -> list[Event]:
    """By the book's roll. Those who are caught run on, unless it is a horde, which is a chase."""
    events = hordes.flee(play, obvious=False)
    if (fight := under_way(play)) is None:
        return events
    if not _can_be_outrun(Ground(play, fight)):
        return [*events, *telling.teach(play, "chase")]
    story(play).battle = Battle(running=True, unseen=True)
    return _without_the_fights_cards(events)


def raise_the_dead(play: SuperPlay) -> list[Event] | None:
    """They wait until there is someone to meet them."""
    if not (play.state.corpses and party.present(play)):
        return None
    key, corpse = next(iter(play.state.corpses.items()))
    corpse.channel_id = play.channel_id
    rises = telling.say(play, telling.draw(play, "risings").text, corpse.name)
    if story(play).battle is None:
        rest = telling.worded(play, telling.draw(play, "second deaths").text, corpse.name)
        story(play).battle = Battle(won=rest, recap=f"They put down what had been {corpse.name}.")
    return [*rises, *telling.teach(play, "fight"), *roster.rise(play, key, mutant=False)]


def awaited(play: SuperPlay, fight: Fight) -> list[Hero]:
    """Those present who owe the fight an answer."""
    ground, present = Ground(play, fight), party.present(play)
    owing = {each.id for each in waiting.awaited(ground)}
    if not ground.heroes:
        owing |= {e.id for e in present if e.id in fight.heroes and positions.on_the_brink(play, e)}
    return [hero for hero in present if hero.id in owing]


def carry_on(play: SuperPlay) -> list[Event] | None:
    """One thing that a GM would do next. None while it is up to a player."""
    fight, battle = under_way(play), story(play).battle
    if fight is None:
        return _aftermath(play, battle, won=False) if battle else None
    if battle is None:
        battle = story(play).battle = Battle()
    if battle.hushed:
        omens.call_off(play)
    battle.heroes = list(dict.fromkeys([*battle.heroes, *fight.heroes]))
    for hero in party.heroes(play):
        if hero.id not in battle.heroes:
            return roster.join(play, fight, hero)
    was_stalled, battle.stalled = battle.stalled, _is_deserted(play, fight)
    if battle.stalled:
        return None if was_stalled else [Stalled()]
    if was_stalled:
        return board.views(play, fight, repost=True)
    if (ruling := _rule(play, fight, battle)) is not None:
        return ruling
    ground, present = Ground(play, fight), {hero.id for hero in party.present(play)}
    if not (ground.contested and any(hero.id in present for hero in ground.heroes)):
        deciding = fight.resolving or not ground.heroes
        return None if deciding and awaited(play, fight) else _finish(ground, battle)
    return _take_turns(ground, battle) if fight.showdown else _resolve(ground, battle)


def skip(play: SuperPlay, fight: Fight) -> list[Event]:
    """As if it were won, with nothing told of it and no hit left to meet."""
    story(play).battle, play.state.hits = None, {}
    return _without_the_fights_cards(roster.end(play, fight))


def note_the_results(play: SuperPlay, results: board.Report) -> None:
    if battle := story(play).battle:
        battle.fleeing = any(
            (isinstance(each, Contested) and each.fleeing and each.succeeded)
            or (isinstance(each, Became) and each.state == "escaped")
            for each in results.happenings
        )


def _is_deserted(play: SuperPlay, fight: Fight) -> bool:
    """Its heroes are alive, but nobody is there to play them."""
    heroes = (play.campaign.characters[key] for key in fight.heroes)
    foes = any(each.camp != "party" for each in Ground(play, fight).extras)
    return foes and not party.present(play) and any(not hero.sheet.end for hero in heroes)


def _allies(play: SuperPlay) -> list[Extra]:
    near = party.rescued(play) if party.is_home(play) else party.followers(play)
    able = [npc.name for npc in near if {"fighting", "shooting"} & {*npc.sheet.skills}]
    allies = [] if under_way(play) else muster.read(play, ", ".join(able[:_MOST_ALLIES]))
    for npc in filter(None, (each.npc for each in allies)):
        npc.side = "ally"
    return allies


def _rule(play: SuperPlay, fight: Fight, battle: Battle) -> list[Event] | None:
    if fight.wavering:
        return decisions.rule_on_morale(play, fight, breaks=True)
    if fight.wild_surges:
        return decisions.rule_on_wild_surge(play, fight, strikes=True)
    if fight.engulfed:
        return _devour(play, fight, battle)
    ground = Ground(play, fight)
    if ground.hordes and board.feat(ground, report.read(fight.report)):
        return hordes.rule_on_feat(play, fight, crushes=True)
    return None


def _devour(play: SuperPlay, fight: Fight, battle: Battle) -> list[Event]:
    """The first time, they tear free, and are told what the next will mean."""
    events: list[Event] = []
    for person in [positions.body(play, e) for e in fight.fighters if e.id in fight.engulfed]:
        if person.id in battle.warned:
            events += death.perish(play, person, "dead")
            fight.engulfed.remove(person.id)
            continue
        battle.warned.append(person.id)
        warning = (
            f"{person.name} tears free, and leaves a sleeve behind. If the horde catches them "
            "again, they are devoured. Run, or stay and use a power to hold it back for a round."
        )
        events.append(telling.Narrated(title="⚠️ Last chance", text=warning, grim=True))
    if fight.engulfed:
        return [*decisions.rule_on_devouring(play, fight, devoured=False), *events]
    return phases.conclude(play, fight, events)


def _resolve(ground: Ground, battle: Battle) -> list[Event] | None:
    play, fight = ground.play, ground.fight
    present = {hero.id for hero in party.present(play)}
    moves = {hero.order.move for hero in ground.heroes if hero.id in present}
    if _is_only_a_chase(ground) and not waiting.deciding(play, fight):
        for each in ground.played:
            each.order.passes = fight.phase != "melee"
        return phases.resolve(play, fight)
    battle.running = (battle.running or moves == {"sprint"}) and _can_be_outrun(ground)
    if not battle.running or waiting.deciding(play, fight):
        if battle.unseen:
            battle.unseen = False
            return board.views(play, fight, repost=True)
        return None if awaited(play, fight) else phases.resolve(play, fight)
    for each in ground.party:
        each.order.move, each.order.passes = "sprint", True
    return _without_the_fights_cards(phases.resolve(play, fight))


def _is_only_a_chase(ground: Ground) -> bool:
    """No blow can stop a horde, so nobody is asked for one."""
    foes = [each for each in ground.extras if each.camp != "party"]
    return ground.fight.phase != "movement" and all(each.is_horde for each in foes)


def _can_be_outrun(ground: Ground) -> bool:
    """Only then is there nothing left to decide, or to roll."""
    foes = [each for each in ground.extras if each.camp != "party"]
    slow = all(each.kind == "shambler" and not (each.npc or each.is_horde) for each in foes)
    return slow and ground.fight.phase != "melee"


def _without_the_fights_cards(events: list[Event]) -> list[Event]:
    return [each for each in events if not isinstance(each, board.Board | board.Report)]


def _take_turns(ground: Ground, battle: Battle) -> list[Event] | None:
    """The villain hands the turn to a hero, and a hero's failure hands it to the villain."""
    play, fight, showdown = ground.play, ground.fight, ground.fight.showdown
    assert showdown is not None
    present = {hero.id for hero in party.present(play)}
    heroes: list[Fighter] = [hero for hero in ground.heroes if hero.id in present]
    foes = [each for each in ground.extras if each.camp == "foes"]
    if waiting.deciding(play, fight):
        settled = None if awaited(play, fight) else phases.force(play, fight)
        return None if settled is None else phases.conclude(play, fight, settled)
    if any(foe.id == showdown.turn for foe in foes):
        battle.heroes_next = True
        if fight.report_serial == fight.serial - 1:  # so that one card tells of both turns
            fight.serial -= 1
        return showdowns.act(play, fight, None)
    picks = len(heroes) > 1 and showdown.turn is None
    if any(hero.id == (showdown.picker if picks else showdown.turn) for hero in heroes):
        battle.heroes_next = False
        return None
    chosen = heroes[showdown.stakes // 2 % len(heroes)] if battle.heroes_next else foes[0]
    return showdowns.pass_turn(play, fight, chosen.id)


def _finish(ground: Ground, battle: Battle) -> list[Event]:
    play = ground.play
    won = not any(each.camp != "party" for each in ground.extras)
    events = roster.end(play, ground.fight)
    if battle.running:
        events = _without_the_fights_cards(events)
    if battle.unseen:
        events = [each for each in events if not isinstance(each, roster.FightEnded)]
    return [*events, *_aftermath(play, battle, won=won)]


def _villain_is_down(play: SuperPlay, battle: Battle) -> bool:
    villain = play.state.npcs.get(battle.villain or "")
    return villain is not None and villain.fate != "alive"


def _aftermath(play: SuperPlay, battle: Battle, *, won: bool) -> list[Event]:
    told = story(play)
    told.battle = None
    if won or _villain_is_down(play, battle):
        if battle.villain:  # the story has its own end for whatever the showdown drew
            omens.leave_behind(play)
            play.state.arrivals = {}
        return telling.say(play, battle.won, recap=battle.recap)
    if battle.lost:
        fled = (battle.fleeing or battle.running) and party.heroes(play)
        told.pages = [battle.fled if fled and battle.fled else battle.lost]
    elif party.heroes(play):
        told.pages.insert(0, "driven:")
    return []
