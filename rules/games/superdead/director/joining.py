"""Starting a game with no GM, and getting a hero into it: the first, or the next."""

from collections.abc import Sequence

from rules.campaigns import characters, members, sessions
from rules.core.events import Event, Receipt
from rules.core.likeness import key_of
from rules.core.parsing import choose, fingerprint, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.director.acts import attempts, omens, party
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.library import ADVENTURES, LINES, READY
from rules.games.superdead.director.scenes import adventure
from rules.games.superdead.heroes import creation, gear
from rules.games.superdead.heroes.powers import find_power
from rules.games.superdead.model.sheet import MAX_USES, Sheet, Use
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.model.story import Story
from rules.games.superdead.world.safe_house import FOOD

MAX_PLAYERS = 6
LAST_WORDS_LENGTH = 300
_TO_CATCH_UP = 15  # minutes, for one who comes when nobody is left


class Joined(Event, kind="superdead.Joined", record="headline"):
    hero: Hero
    uses: dict[str, list[Use]]  # by power
    untried: bool


class Fallen(Event, kind="superdead.Fallen", record="none"):
    """What the player of a dead or turned hero can do next."""

    hero_id: str
    name: str
    member_id: int
    survivors: dict[str, str]  # names by fingerprint


class LastWords(Event, kind="superdead.LastWords", record="headline"):
    name: str
    words: str


class UsesPicked(Receipt, kind="superdead.UsesPicked"):
    power: str
    uses: list[Use]


def start(play: SuperPlay, name: str = READY) -> list[Event]:
    written = ADVENTURES[name]
    members.start_with_no_gm(play)
    play.campaign.settings.name = written.title
    play.state.story = Story(adventure=name, pages=[f"area:{next(iter(written.areas))}"])
    adventure.lay_out(play, written)
    return [sessions.begin_a_story(1, written.title, written.premise), *_roll_up(play)]


def join(play: SuperPlay) -> list[Event]:
    """With a hero of theirs who was away, or else a new one."""
    if (own := party.callers_hero(play)) and own not in party.present(play):
        members.join(play)  # they had left, or the table had gone on without them
        return [joined(play, own)]
    _check_free(play)
    for hero in characters.playable(play):
        if not (hero.retired or hero.sheet.end):
            hero.away = False
            members.join(play)
            return [joined(play, hero)]
    late = _TO_CATCH_UP * (not party.heroes(play) and not story(play).over)
    return [*_roll_up(play), *omens.spend(party.as_director(play), late)]


def take_survivor(play: SuperPlay, mark: str) -> list[Event]:
    """They become a hero, with no powers, and with any bite that they have taken."""
    _check_free(play)
    npc = next(
        (each for each in party.rescued(play) if fingerprint(key_of(each.name)) == mark), None
    )
    if npc is None or play.state.fight_with(mark):
        raise Refusal("They can't step up just now. Pick someone else, or press New hero.")
    hero = characters.add(play, npc.name, npc.sheet)
    del play.state.npcs[key_of(npc.name)]
    for infection in play.state.infections.values():
        if infection.npc_id == mark:
            infection.hero_id, infection.npc_id = hero.id, None
    return [joined(play, hero)]


def reroll(play: SuperPlay, hero_id: str) -> list[Event]:
    hero = _own(play, hero_id)
    if hero.id not in story(play).untried:
        raise Refusal(f"{hero.name} has rolled, and is who they are now.")
    hero.sheet = _sheet(play)
    return [joined(play, hero, quiet=True)]


def rename(play: SuperPlay, hero_id: str, name: str) -> list[Event]:
    hero = _own(play, hero_id)
    characters.fields(play, hero)["name"].write(name)
    return [joined(play, hero, quiet=True)]


def pick_uses(play: SuperPlay, power_name: str, uses: Sequence[str]) -> list[Event]:
    """Once, for a power that isn't the book's."""
    power = find_power(characters.acting(play, None), power_name)
    if attempts.uses(power):
        raise Refusal(f"{power.name} has its uses: {', '.join(attempts.uses(power))}.")
    power.uses = [choose(each, attempts.USES, "use") for each in uses[:MAX_USES]]
    return [UsesPicked(player_id=play.member_id, power=power.name, uses=power.uses)]


def speaker(play: SuperPlay, hero_id: str) -> Hero:
    """A fallen hero of the caller's, whose last words are still to write."""
    hero = _own(play, hero_id)
    if hero.id not in story(play).unsaid:
        raise Refusal(f"{hero.name} has said all that they will.")
    return hero


def last_words(play: SuperPlay, hero_id: str, words: str) -> list[Event]:
    hero = speaker(play, hero_id)
    story(play).unsaid.remove(hero.id)
    return [LastWords(name=hero.name, words=read_name(words, "line", LAST_WORDS_LENGTH))]


def fallen(play: SuperPlay, hero: Hero) -> Fallen:
    survivors = {fingerprint(key_of(npc.name)): npc.name for npc in party.rescued(play)}
    return Fallen(hero_id=hero.id, name=hero.name, member_id=hero.owner_id, survivors=survivors)


def joined(play: SuperPlay, hero: Hero, *, quiet: bool = False) -> Joined:
    return Joined(
        subject=f"story/{hero.id}",
        channel_id=play.campaign.channel_id,
        quiet=quiet,
        hero=hero.model_copy(deep=True),
        uses={power.name: attempts.uses(power) for power in hero.sheet.powers},
        untried=hero.id in story(play).untried,
    )


def check_seats(play: SuperPlay, *, taken: bool) -> None:
    """Before a newcomer sits down, or once they have."""
    if len(characters.players_of(party.heroes(play))) >= MAX_PLAYERS + taken:
        raise Refusal(
            f"A game with no GM seats {MAX_PLAYERS}. Start another with /play in a thread."
        )


def _check_free(play: SuperPlay) -> None:
    story(play)
    if hero := party.callers_hero(play):
        raise Refusal(f"You are in already, as {hero.name}. Pick what to do on the newest card.")
    check_seats(play, taken=False)


def _own(play: SuperPlay, hero_id: str) -> Hero:
    hero = characters.by_id(play, hero_id)
    if not characters.is_theirs(play, hero):
        raise Refusal(f"{hero.name} isn't yours. Press Join for a hero of your own.")
    return hero


def _roll_up(play: SuperPlay) -> list[Event]:
    taken = {key_of(hero.name) for hero in play.campaign.characters.values()}
    free = [name for name in LINES.names if key_of(name) not in taken]
    name = play.secret_dice.pick(free) if free else f"Stranger {len(taken)}"
    hero = characters.add(play, name, _sheet(play))
    story(play).untried.append(hero.id)
    return [joined(play, hero)]


def _sheet(play: SuperPlay) -> Sheet:
    sheet = creation.random_sheet(play)
    kit = [play.dice.pick(LINES.weapons), FOOD, play.dice.pick(LINES.tools)]
    gear.stow(sheet, [gear.named(play, name) for name in kit])
    return sheet
