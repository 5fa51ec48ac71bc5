"""What can break into any story: the dead arriving, a flaw, and nobody being left."""

from rules.core.events import Event
from rules.games.superdead.combat import hordes
from rules.games.superdead.combat.battlefield import arrivals
from rules.games.superdead.director.acts import attempts, battles, omens, outcomes, party, telling
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.library import LINES
from rules.games.superdead.director.content.shapes import (
    Approach,
    Choice,
    Flaw,
    Obstacle,
    Outcome,
    Scene,
)
from rules.games.superdead.heroes import flaws
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.clock import DAY
from rules.games.superdead.model.fight import HORDE
from rules.games.superdead.model.state import Hero, SuperPlay

DRIVEN_OFF = Outcome(minutes=45, drops=True)
# By zombies for each hero, from the forecast for starting heroes with bats. A party in
# bad shape counts one more.
_FORECASTS = {
    1: outcomes.A_BITE,
    2: "a bite is about as likely as not",
    3: "a bite is all but certain",
}
_DIVERSIONS = Obstacle(
    ways=[
        Approach(
            label="Lure them off",
            save="intelligence",
            minutes=25,
            difficulty="hard",
            to=["answer:lure"],
        ),
        Approach(
            label="Bring a wall down on them",
            use="force",
            total=BOOK.crushes["car"].total,
            to=["answer:crush"],
        ),
    ],
    setback=Outcome(text="They never take their eyes off {hero}. Run.", to=["answer:flee"]),
)

NOBODY_LEFT = Scene(
    title="Nobody is left standing",
    text="It is very quiet. Somebody else may have heard the same call, and be on their way.",
    choices=[Choice(label="Let it end here", warns="this ends the story", to=["end:nobody"])],
)
ALL_AWAY = Scene(
    title="The story waits",
    text="Everyone has stepped away, and nothing moves until one of you is back. Press Join.",
    choices=[
        Choice(label="Let it end here", aside=True, warns="this ends the story", to=["end:nobody"])
    ],
)


def arrival(play: SuperPlay, _key: str) -> Scene | None:
    counts = [each.count for each in arrivals.waiting(play).values()]
    if not counts:
        return None
    horde, each = max(counts) >= HORDE, -(-sum(counts) // max(1, len(party.heroes(play))))
    price = price_of_flight(play)
    flee = Choice(
        label="Flee", to=["answer:flee"], warns=f"likely a chase, then {price}" if horde else price
    )
    each += all(hero.sheet.cracked or hero.sheet.wounds for hero in party.heroes(play))
    fight = Choice(label="Fight", to=["answer:fight"], warns=_FORECASTS[min(each, 3)])
    text = f"{sum(counts)} of them" if sum(counts) > 1 else "One of them"
    return Scene(
        title="The horde has seen you" if horde else "Fight or flee",
        text="Nobody fights that many and lives." if horde else f"{text}, and coming straight on.",
        obstacle=_DIVERSIONS,
        choices=[flee] if horde else [fight, flee] if each == 1 else [flee, fight],
    )


def answer(play: SuperPlay, how: str) -> list[Event]:
    if not (arrived := arrivals.waiting(play)):
        return []
    if how == "fight":
        return battles.stand(play)
    if how == "crush":
        # It does what the book's car does, and there is one indoors too.
        return [e.model_copy(update={"thing": "wall"}) for e in hordes.crush(play, "car", None)]
    if how == "lure":
        for key in arrived:
            del play.state.arrivals[key]
        return outcomes.apply(play, telling.draw(play, "lures"))
    events = battles.flee(play)
    if not battles.under_way(play):
        story(play).pages.insert(0, "driven:")
    return events


def away(play: SuperPlay, _key: str) -> list[Event]:
    """After a noise, leaving is the book's flight, whether or not anything was coming."""
    events = [*telling.teach(play, "getaway"), *battles.flee(play)] if story(play).noisy else []
    omens.leave_behind(play)
    return events


def driven(play: SuperPlay, _key: str) -> list[Event]:
    told = story(play)
    omens.leave_behind(play)
    if told.venture and told.venture.at:
        told.pages = ["homeward:"]
    if party.is_home(play):
        return outcomes.apply(play, telling.draw(play, "overrun"))
    text = telling.draw(play, "flights").text
    return outcomes.apply(play, DRIVEN_OFF.model_copy(update={"text": text}))


def temptation(play: SuperPlay, _key: str) -> list[Event]:
    """Each flaw has one scene, which is never played twice."""
    weak = [
        (hero, at)
        for hero in party.present(play)
        for at, flaw in enumerate(hero.sheet.flaws)
        if flaw not in story(play).tempted
    ]
    if weak:
        hero, at = play.secret_dice.pick(weak)
        story(play).tempted.append(hero.sheet.flaws[at])
        story(play).pages.insert(0, f"tempted:{hero.id},{at}")
    return []


def tempted(play: SuperPlay, key: str) -> Scene | None:
    if (found := _flawed(play, key)) is None:
        return None
    hero, flaw, price = found
    cost = ", ".join(
        [*[f"{price.minutes} min"] * bool(price.minutes), *outcomes.costs(play, price)]
    )
    holds = attempts.chance(play, hero, Approach(label="Resist", save="courage"))
    relief = ", but sheds 1 stress" if _would_relieve(play, hero) else ""
    risk = f"Courage {holds}%, or else {flaws.GIVING_IN_STRESS} stress and you give in anyway"
    return Scene(
        title=f"{hero.name}'s flaw: {flaw}",
        text=telling.worded(play, price.tempts, hero.name),
        skip=Outcome(to=[]),
        choices=[
            Choice(label="Give in", only=hero.id, warns=cost + relief, to=[f"indulge:{key}"]),
            Choice(label="Resist", only=hero.id, warns=risk, to=[f"resist:{key}"]),
        ],
    )


def indulge(play: SuperPlay, key: str) -> list[Event]:
    if (found := _flawed(play, key)) is None:
        return []
    hero, flaw, price = found
    gave_in: list[Event] = [flaws.Indulged(name=hero.name, flaw=flaw)]
    events = flaws.indulge(play, hero, flaw) if _would_relieve(play, hero) else gave_in
    return [*events, *outcomes.apply(play, price, hero)]


def resist(play: SuperPlay, key: str) -> list[Event]:
    if (found := _flawed(play, key)) is None:
        return []
    hero, flaw, price = found
    resisted, *strain = flaws.resist(play, hero, flaw, None)
    paid = outcomes.apply(play, price, hero) if strain else []
    return [resisted, *strain, *paid]


def price_of_flight(play: SuperPlay) -> str:
    venture = story(play).venture
    if party.is_home(play):
        return "they get the run of the house"
    lost = ", and you give up this place for now" if venture and venture.at else ""
    return f"{DRIVEN_OFF.minutes} min, something you carry{lost}"


def _flawed(play: SuperPlay, key: str) -> tuple[Hero, str, Flaw] | None:
    hero_id, at = key.split(",")
    for hero in party.present(play):
        if hero.id == hero_id and int(at) < len(hero.sheet.flaws):
            flaw = hero.sheet.flaws[int(at)]
            return hero, flaw, LINES.flaws.get(flaw, LINES.flaws["any other"])
    return None


def _would_relieve(play: SuperPlay, hero: Hero) -> bool:
    last = hero.sheet.indulged_at
    return bool(hero.sheet.stress) and (last is None or last // DAY != play.state.time // DAY)
