"""Which scene each character is in, and so whom a roll, a fight, a rest or a ping reaches."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules.campaigns import characters
from rules.core.campaign import Character, SheetT, StateT, Whereabouts
from rules.core.events import Event
from rules.core.likeness import fold, same_name
from rules.core.parsing import fingerprint, read_list
from rules.core.play import AnyPlay, Play
from rules.core.refusal import Refusal

EVERYONE = "everyone"


class BroughtHere(Event, kind="BroughtHere"):
    names: list[str]


def last_seen(play: AnyPlay) -> dict[str, int]:
    """Each character's channel, were no fight or rest holding them."""
    kept = {key: each.channel_id for key, each in play.state.whereabouts.items()}
    return {key: kept.get(key, play.campaign.channel_id) for key in play.campaign.characters}


def scenes(play: AnyPlay) -> dict[str, int]:
    return {**last_seen(play), **play.game.occupied(play)}


def here(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    where = scenes(play)
    return [each for each in characters.on_stage(play) if where[each.id] == play.channel_id]


def reached(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    """Those whom a GM named, or who are here. An empty public scene reaches all who are free."""
    if play.named is not None:
        return [each for each in characters.on_stage(play) if each.id in play.named]
    if (present := here(play)) or play.channel_id in play.campaign.private_threads:
        return present
    return _free(play)


def gather(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    """Those reached, who are in this scene from now on."""
    move(play, found := reached(play))
    return found


def nobody(what: str) -> Refusal:
    return Refusal(
        f"Nobody in this scene can {what}. Bring someone with /gm scene who:, or see /gm screen "
        "for other fights."
    )


def naming(play: Play[StateT, SheetT], who: str | None) -> Play[StateT, SheetT]:
    """The same action, reaching only those whom the GM lists. It brings them here."""
    if who is None:
        return play
    if same_name(who, characters.everyone(play), lambda each: each.name):
        named = [characters.find(play, who)]
    elif fold(who) in (EVERYONE, "all"):
        named = _free(play)
    else:
        named = [characters.find(play, name) for name in read_list(who)]
    return _only(play, named)


def pack(play: AnyPlay, keys: Collection[str]) -> str:
    """A list of characters that is short enough for a button: a bit for each one on stage."""
    cast = sorted(each.id for each in characters.on_stage(play))
    bits = sum(1 << place for place, key in enumerate(cast) if key in keys)
    return f"{fingerprint(str(cast))[:3]}{bits:x}"


def unpack(play: Play[StateT, SheetT], code: str) -> Play[StateT, SheetT]:
    cast = sorted(each.id for each in characters.on_stage(play))
    keys = [key for place, key in enumerate(cast) if int(code[3:], 16) >> place & 1]
    if pack(play, keys) != code:
        raise Refusal("The party has changed since that preview. Run the command again.")
    return _only(play, [play.campaign.characters[key] for key in keys])


def _only(play: Play[StateT, SheetT], named: Sequence[Character[SheetT]]) -> Play[StateT, SheetT]:
    move(play, named)
    on_stage, held = {each.id for each in characters.on_stage(play)}, _held_elsewhere(play)
    for each in named:
        if each.id not in on_stage:
            raise Refusal(f"{each.name} isn't on stage. See /character list.")
        if each.id in held:
            raise Refusal(
                f"{each.name} is in a fight or a rest elsewhere. Take them out of it first."
            )
    return replace(play, named=tuple(each.id for each in named))


def bring(play: AnyPlay) -> list[Event]:
    if not (brought := gather(play)):
        raise Refusal("Nobody is free to come. See /gm screen for fights.")
    return [BroughtHere(names=[each.name for each in brought])]


def move(play: AnyPlay, movers: Iterable[Character[Any]]) -> None:
    for each in movers:
        if play.channel_id == play.campaign.channel_id:
            play.state.whereabouts.pop(each.id, None)
        else:
            play.state.whereabouts[each.id] = Whereabouts(channel_id=play.channel_id)


def follow_the_roll(play: AnyPlay) -> None:
    """Whoever rolled here has come here, unless a fight or a rest holds them."""
    rolled = play.dice.thrown or (play.secret_dice.thrown and not play.by_gm)
    if play.in_dm or play.actor_id is None or not rolled:
        return
    own = None if play.claimed or play.by_gm else characters.current(play)
    keys = {own.id} if own else set(play.claimed)
    free = (keys & play.campaign.characters.keys()) - play.game.occupied(play).keys()
    move(play, [play.campaign.characters[key] for key in free])


def players_reached(play: AnyPlay) -> list[int] | None:
    """Whom to ping here while the party is split. None while it isn't."""
    near = reached(play)
    if not near or len(near) == len(characters.on_stage(play)):
        return None
    return list(dict.fromkeys([*(each.owner_id for each in near), *characters.players_of(near)]))


def elsewhere(play: AnyPlay) -> list[str]:
    """For the table: who is in another scene, without saying which."""
    near = {each.id for each in reached(play)}
    return [each.name for each in characters.on_stage(play) if each.id not in near]


def _free(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    held = _held_elsewhere(play)
    return [each for each in characters.on_stage(play) if each.id not in held]


def _held_elsewhere(play: AnyPlay) -> set[str]:
    return {key for key, scene in play.game.occupied(play).items() if scene != play.channel_id}
