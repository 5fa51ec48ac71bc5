"""A campaign of each game, filled to the stated limits, which lends what it has to the scenes."""

import json
from collections.abc import Iterator
from itertools import combinations, islice
from random import Random
from typing import Any

from benchmarks.crowd import Crowd, Table
from benchmarks.everything.rewinding import Database
from benchmarks.scale import NUMBERS, USUAL_HISTORY, add_history, copy
from rules.campaigns.characters import MAX_IN_PLAY
from rules.core.table import MAX_ROWS_IN_ALL, MAX_TABLES, MAX_TEXT_IN_ALL
from rules.games.superdead.heroes.gear import MAX_OWN_GEAR
from rules.games.superdead.heroes.npcs import MAX_NPCS
from rules.games.superdead.model.items import CATALOGUE
from rules.games.superdead.model.world import MAX_ENTRIES, MAX_PLACES, MAX_ROUTES
from rules.games.undead.model.state import MAX_ADVENTURERS, MAX_CLOCKS
from rules.record.notes import MAX_A_PERSON, MAX_UNOWNED
from rules.registry import GAMES

_ROOM = 4  # left under each limit, or whatever adds one more would only be refused
_KINDS_OF_GEAR, _OF_EACH = 10, 9
_PLAYED = 200  # actions, which are then copied
_SYLLABLES = ["ka", "lo", "mi", "ren", "ta", "vos", "qui", "dra", "el", "sun", "bo", "the"]
_FOES = {"superdead": "criminal", "squad": "Typical", "armies": "Shambler"}
_RECORD = ["journal", "delivery", "note"]
# The parts of a game's state that stand by themselves, whatever a scene has done with the rest.
_LENT = ["tables", "npcs", "own_gear", "clocks", "adventurers"]
_LENT += ["world.plot", "world.map.places", "world.map.routes"]


def words(rng: Random, length: int) -> str:
    made = ("".join(rng.choices(_SYLLABLES, k=rng.randint(1, 4))) for _ in range(length // 3))
    return " ".join(made)[:length].strip().capitalize()


def _filling(game: str, rng: Random) -> Iterator[tuple[str, dict[str, Any]]]:
    def names(limit: int) -> list[str]:
        return [f"{words(rng, 16)} {number}" for number in range(limit - _ROOM)]

    for name in names(MAX_TABLES):
        count, length = MAX_ROWS_IN_ALL // MAX_TABLES, MAX_TEXT_IN_ALL // MAX_ROWS_IN_ALL
        rows = "\n".join(words(rng, length) for _ in range(count))
        yield "table add", {"name": name, "file": ("rows.txt", rows.encode())}
    for name in names(MAX_A_PERSON):
        yield "note add", {"title": name, "text": words(rng, 4000)}
    if game == "undead":
        yield from (("undead adventurer", {"name": name}) for name in names(MAX_ADVENTURERS))
        yield from (("undead clock", {"name": name, "size": 8}) for name in names(MAX_CLOCKS))
        return
    yield from (("gm npc", {"name": name, "like": _FOES[game]}) for name in names(MAX_NPCS))
    if game == "superdead":
        yield from (("gear invent", {"name": name}) for name in names(MAX_OWN_GEAR))
        yield from (("plot clue", {"text": words(rng, 300)}) for _ in names(MAX_ENTRIES))
        places = names(MAX_PLACES - 15)  # a setting brings its own
        yield from (("map add", {"name": n, "note": words(rng, 300)}) for n in places)
        pairs = list(combinations(places, 2))
        for start, end in islice(rng.sample(pairs, len(pairs)), MAX_ROUTES - 30):
            yield "map link", {"start": start, "end": end}


class FullCampaign:
    def __init__(self, stored: Database, campaign_id: int) -> None:
        self.stored, self.id, self._holder = stored, campaign_id, campaign_id
        self._last = {e: stored.sql(f"SELECT max(rowid) FROM {e}")[0][0] for e in _RECORD}

    def lend_record(self, campaign_id: int) -> None:
        """Its history and its notes, which are too many to copy for each interaction."""
        for table, last in self._last.items() if campaign_id != self._holder else ():
            move = f"UPDATE {table} SET campaign_id = ? WHERE campaign_id = ? AND rowid <= ?"
            self.stored.sql(move, campaign_id, self._holder, last)
        self._holder = campaign_id

    def lend_the_rest(self, campaign_id: int) -> None:
        """Characters, as many as there is room for, and their players, and the GM's lists."""
        sql, seating = self.stored.sql, "players, current_characters, state"
        if sql("SELECT gms FROM campaign WHERE id = ?", campaign_id) == [("[]",)]:
            return  # a game with no GM has neither
        [(count,)] = sql("SELECT count(*) FROM character WHERE campaign_id = ?", campaign_id)
        room = max(0, MAX_IN_PLAY - 1 - count)
        rows = sql("SELECT * FROM character WHERE campaign_id = ? LIMIT ?", self.id, room)
        (_, playing, theirs), (players, current, state) = (
            map(json.loads, sql(f"SELECT {seating} FROM campaign WHERE id = ?", each)[0])
            for each in (self.id, campaign_id)
        )
        lent = {row[1] for row in rows}
        playing = {member: key for member, key in playing.items() if key in lent}
        for path in _LENT:
            _merge(state, theirs, *path.split("."))
        merged = [[*players, *map(int, playing)], current | playing, state]
        self.stored.insert("character", [(campaign_id, *row[1:]) for row in rows])
        change = f"UPDATE campaign SET ({seating}) = (?, ?, ?) WHERE id = ?"
        sql(change, *map(json.dumps, merged), campaign_id)


def _merge(into: Any, lent: Any, key: str, *deeper: str) -> None:
    if key not in lent:
        return
    if deeper:
        _merge(into[key], lent[key], *deeper)
    elif isinstance(into[key], list):
        into[key] += lent[key]
    else:  # the scene's own take the place of some, but every place is at the end of a route
        kept = islice(lent[key].items(), 0 if key == "places" else len(into[key]), None)
        into[key] = dict(kept) | into[key]


async def _fill(crowd: Crowd, game: str, rng: Random) -> None:
    discord = crowd.discord
    table = Table(game, discord.channel(), discord.member("gm"), [])
    await discord.run(table.gm, table.channel, "campaign start", game=game)
    await discord.until(lambda: table.channel.guild.synced)
    for command, options in _filling(game, rng):
        if "file" in options:
            options["file"] = discord.upload(*options["file"])
        await discord.run(table.gm, table.channel, command, **options)
    for number in range(MAX_IN_PLAY):
        table.players.append(player := discord.member(f"{words(rng, 10)} {number}"))
        await discord.run(player, table.channel, "character random", name=player.name)
        for item in rng.sample(list(CATALOGUE), _KINDS_OF_GEAR) if game == "superdead" else []:
            await discord.run(player, table.channel, "gear add", item=item, count=_OF_EACH)
    await crowd.settle()
    crowd.tables.append(table)


async def fill(crowd: Crowd, stored: Database, seed: int) -> dict[str, FullCampaign]:
    for game in GAMES:
        await _fill(crowd, game, Random(seed))
    stored.sql("DELETE FROM delivery")  # the history is to be of play, and not of this filling
    stored.sql("DELETE FROM journal")
    await crowd.play_out(crowd.in_turn(_PLAYED * len(GAMES)))
    await crowd.settle()
    [(played,)] = stored.sql("SELECT count(*) FROM journal")
    with stored.connection:
        times = 10 * USUAL_HISTORY * len(GAMES) // played - 1
        add_history(stored.connection, times, "old.campaign_id")
        # No command makes so many, so each GM's are copied into the notes that GMs have together.
        shared = {
            "author_id": "NULL",
            "for_gms": "1",
            "id": "substr(old.id, 2) || n",
            "title": "old.title || n",
        }
        copies = (
            f"{NUMBERS.format(MAX_UNOWNED // MAX_A_PERSON - 1)} SELECT * FROM numbers, note old"
        )
        copy(stored.connection, "note", f"{copies} WHERE old.author_id IS NOT NULL", **shared)
    crowd.tables.clear()
    found = stored.sql("SELECT game, id FROM campaign")
    return {game: FullCampaign(stored, campaign_id) for game, campaign_id in found}
