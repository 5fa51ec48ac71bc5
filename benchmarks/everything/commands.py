"""The commands that a server has, and ways to fill in their options."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from discord import AppCommandOptionType as Kind
from PIL import Image

from benchmarks.everything.real_table import Hand, RealTable
from tests.support.pictures import saved
from tests.support.tour import PLAYER_TOUR

Spec = Mapping[str, Any]

_TYPED = {"time": "10m", "by": "1h", "dice": "3d6", "foes": "3 shamblers", "after": "1h"}
_EASILY_REFUSED = {"rolled"}


def leaves(spec: Spec, path: str = "") -> Iterator[tuple[str, list[Spec]]]:
    name, options = f"{path} {spec['name']}".strip(), spec.get("options", [])
    groups = [each for each in options if each["type"] <= Kind.subcommand_group.value]
    for each in groups:
        yield from leaves(each, name)
    if not groups:
        yield name, options


def offered_in(table: RealTable) -> list[tuple[str, list[Spec]]]:
    offered = table.discord.offered_in(table.channel).values()
    return [leaf for spec in offered if spec.get("type", 1) == 1 for leaf in leaves(spec)]


async def ways_to_fill_in(hand: Hand, name: str, options: list[Spec]) -> list[dict[str, Any]]:
    """It asks for each option's suggestions, with nothing typed and with a slip of the thumb."""
    every: dict[str, Any] = {}
    for option in options:
        key, offered = option["name"], [each["value"] for each in option.get("choices", [])]
        if option.get("autocomplete"):
            await hand.autocomplete(hand.table.channel, name, key, "kalomu", **every)
            offered = await hand.autocomplete(hand.table.channel, name, key, "", **every)
        value = next(iter(offered), None) or _made_up(hand.table, option)
        if value is not None and key not in _EASILY_REFUSED:
            every[key] = value
    fewest = {each["name"]: every[each["name"]] for each in options if each.get("required")}
    toured = [given for command, _, given in PLAYER_TOUR if command == name]
    ways = [fewest, every, *toured]
    return [each for place, each in enumerate(ways) if each not in ways[:place]]


def _made_up(table: RealTable, option: Spec) -> object:
    match Kind(option["type"]):
        case Kind.string:
            return _TYPED.get(option["name"], "Rope")
        case Kind.integer | Kind.number:
            return option.get("max_value", 1)
        case Kind.boolean if option.get("required"):
            return True
        case Kind.user:
            return table.brick.member
        case Kind.attachment:
            return "photo.jpg", _photo()
    return None


@cache
def _photo() -> bytes:
    """The size of a phone's."""
    return saved(Image.effect_mandelbrot((4000, 3000), (-2, -1, 1, 1), 20), "JPEG")
