"""A press on a scene: a hero's own act, or a vote."""

from collections import Counter

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import read_note
from rules.core.refusal import Refusal
from rules.games.superdead.director import view
from rules.games.superdead.director.acts import attempts, outcomes, party, telling
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.shapes import Approach, Choice, Scene
from rules.games.superdead.director.scenes import pages
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.model.story import Vote
from rules.games.superdead.rolls import conditions

_GONE = "That choice has passed. The newest card has the next, and so does /play."


def choose(play: SuperPlay, serial: int, key: str, surge: int = 0) -> list[Event]:
    told, scene = story(play), _scene(play, serial)
    if not (party.heroes(play) or told.over) and play.member_id in play.campaign.seated:
        told.pages = list(scene.choices[0].to or [])  # there is nobody left to ask
        return []
    hero = _hero(play)
    if way := view.ways(play, scene).get(key):
        power = attempts.power_for(play, hero, way.use) if way.use else None
        return _attempt(play, scene, hero, way, power, surge)
    if (choice := view.choices(play, scene).get(key)) is None:
        raise Refusal(_GONE)
    if choice.only and not characters.is_theirs(play, hero := characters.by_id(play, choice.only)):
        raise Refusal(f"That is up to {hero.name}.")
    if choice.own or choice.only:
        return _take(play, choice, conditions.check(play, hero, "save"))
    if (vote := Vote(hero_id=hero.id, choice=key)) not in told.votes:
        told.votes = [*(each for each in told.votes if each.hero_id != hero.id), vote]
    return []


def other_ways(play: SuperPlay, serial: int) -> dict[str, int]:
    """The chance of each attribute and power that the caller could improvise with."""
    hero = _hero(play)
    found = _improvised(play, _scene(play, serial), hero).items()
    return {name: attempts.chance(play, hero, way, power) for name, (way, power) in found}


def improvise(play: SuperPlay, serial: int, using: str, line: str) -> list[Event]:
    scene, hero = _scene(play, serial), _hero(play)
    if (found := _improvised(play, scene, hero).get(using)) is None:
        raise Refusal(f"{hero.name} can't use that just now. Press Something else again.")
    way, power = found
    own = {"label": read_note(line) or way.label, "text": telling.draw(play, "plans").text}
    way = way.model_copy(update=own)
    return _attempt(play, scene, hero, way, power, 0)


def count_votes(play: SuperPlay) -> list[Event] | None:
    """A majority of those present decides. When all have voted, the first choice breaks a tie."""
    told = story(play)
    found = pages.at_hand(play) if told.votes else None
    if not (found and told.posted and told.posted.page == found[0]):
        return None
    players = {hero.id: party.player_of(hero) for hero in party.present(play)}
    choices = view.choices(play, found[1])
    cast = {
        players[e.hero_id]: e.choice
        for e in told.votes
        if e.hero_id in players and e.choice in choices
    }
    voters = len(set(players.values()))
    for key, count in Counter(cast.values()).most_common(1):
        if 2 * count > voters or len(cast) == voters:
            return _take(play, choices[key], None)
    return None


def _scene(play: SuperPlay, serial: int) -> Scene:
    told, found = story(play), pages.at_hand(party.as_director(play))
    if play.campaign.paused and not told.dozing:
        raise Refusal("The game is paused. Any player continues it with /session resume.")
    if not (found and told.posted and serial == told.serial and told.posted.page == found[0]):
        raise Refusal(_GONE)
    return found[1]


def _hero(play: SuperPlay) -> Hero:
    if (hero := party.callers_hero(play)) is None:
        raise Refusal("You have no hero here. Press Join first.")
    if play.member_id not in play.campaign.seated:
        play.campaign.players.append(play.member_id)
    return hero


def _improvised(
    play: SuperPlay, scene: Scene, hero: Hero
) -> dict[str, tuple[Approach, Power | None]]:
    if scene.obstacle is None:
        raise Refusal(_GONE)
    return attempts.improvised(play, hero, scene.obstacle)


def _attempt(
    play: SuperPlay, scene: Scene, hero: Hero, way: Approach, power: Power | None, surge: int
) -> list[Event]:
    characters.claim(play, conditions.check(play, hero, "task"))
    _settle(play, f"{hero.name}: {way.label}")
    return attempts.attempt(party.as_director(play), scene, hero, way, power, surge)


def _take(play: SuperPlay, choice: Choice, hero: Hero | None) -> list[Event]:
    _settle(play, f"{hero.name}: {choice.label}" if hero else choice.label)
    return outcomes.apply(party.as_director(play), choice, hero)


def _settle(play: SuperPlay, chosen: str) -> None:
    told = story(play)
    assert told.posted is not None
    told.posted.chosen, told.votes = chosen, []
