"""A campaign's tables: who may use which, rolling them, and keeping the GMs' own."""

from rules.core.events import Event, Secret, SecretReply
from rules.core.likeness import key_in, key_of
from rules.core.parsing import choose
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.table import Table, check_room
from rules.tables.drafts import Draft
from rules.tables.rolling import INSERT, Result, is_dice, roll_on


class TableRolled(Event, kind="TableRolled"):
    result: Result


class RolledInSecret(Secret, kind="TableRolledInSecret"):
    roll_id: str
    result: Result
    occasion: str = ""
    shown: bool = False
    foes: str | None = None  # that it names. Empty for an encounter whose foes the GM must list


class ResultShown(Event, kind="ResultShown"):
    """A secret roll's result, without its table's name or size, which can be spoilers."""

    texts: list[str]


class TableKept(SecretReply, kind="TableKept"):
    table: Table
    headings: list[str]
    notes: list[str]


class TableShared(SecretReply, kind="TableShared"):
    name: str
    shared: bool


class TableRemoved(SecretReply, kind="TableRemoved"):
    name: str


def every_table(play: AnyPlay) -> dict[str, Table]:
    """By key."""
    return {**play.state.tables, **{key_of(table.name): table for table in play.game.tables}}


def is_shared(play: AnyPlay, table: Table) -> bool:
    shared: bool = play.state.shared_tables.get(key_of(table.name), not table.secret)
    return shared


def within_reach(play: AnyPlay) -> dict[str, Table]:
    tables = every_table(play).items()
    return {key: table for key, table in tables if play.by_gm or is_shared(play, table)}


def find(play: AnyPlay, name: str) -> Table:
    return choose(name, list(within_reach(play).values()), "table", lambda table: table.name)


def roll(play: AnyPlay, name: str, *, public: bool = False) -> list[Event]:
    table = find(play, name)
    if not play.by_gm:
        return [TableRolled(result=roll_on(play.dice, table, within_reach(play)))]
    rolled = roll_in_secret(play, table)
    rolled.shown = rolled.quiet = public
    return [rolled, *(show(rolled) if public else [])]


def roll_in_secret(play: AnyPlay, table: Table, occasion: str = "") -> RolledInSecret:
    result = roll_on(play.secret_dice, table, every_table(play))
    fights, met = play.game.encounters, occasion or "encounter" in key_of(table.name)
    foes = (
        (fights.foes_in(play, "; ".join(result.texts)) or ("" if met else None)) if fights else None
    )
    return RolledInSecret(
        channel_id=play.channel_id,
        roll_id=play.new_id(),
        result=result,
        occasion=occasion,
        foes=foes,
    )


def show(rolled: RolledInSecret) -> list[Event]:
    return [ResultShown(channel_id=rolled.channel_id, texts=rolled.result.texts)]


def check_name(play: AnyPlay, name: str, *, replace: bool) -> None:
    key = key_in(every_table(play), name)
    if any(key_of(table.name) == key for table in play.game.tables):
        raise Refusal(f"The game has a table called “{name}”. Give yours another name.")
    if key in play.state.tables and not replace:
        raise Refusal(f"You have a table called “{name}”. Give another name, or set replace.")


def check_draft(play: AnyPlay, draft: Draft, *, replace: bool) -> None:
    check_name(play, draft.table.name, replace=replace)
    table = _as_filed(play, draft.table)
    added = {key_of(table.name): table}
    known = {**every_table(play), **added}
    for number, row in zip(draft.numbers, draft.table.rows, strict=True):
        for insert in INSERT.finditer(row.text):
            text = insert["named"] or insert["dice"].replace(",", "")
            if key_in(known, text) not in known and not is_dice(text):
                raise Refusal(
                    f"Row {number} has “{insert[0]}”, which is neither a table nor dice that "
                    "I can roll. Correct it, or add that table first."
                )
    try:
        check_room({**play.state.tables, **added})
    except ValueError as full:
        raise Refusal(f"There is no room: {full}. Make some with /table remove.") from None


def add(play: AnyPlay, draft: Draft, *, replace: bool = False) -> list[Event]:
    """New rows start out secret, even in place of a table that was shared."""
    check_draft(play, draft, replace=replace)
    table = _as_filed(play, draft.table)
    play.state.tables[key := key_of(table.name)] = table
    play.state.shared_tables.pop(key, None)
    return [TableKept(table=table, headings=draft.left_out, notes=draft.notes)]


def share(play: AnyPlay, name: str, *, shared: bool) -> list[Event]:
    table = find(play, name)
    play.state.shared_tables = {**play.state.shared_tables, key_of(table.name): shared}
    return [TableShared(name=table.name, shared=shared)]


def own_names(play: AnyPlay) -> list[str]:
    return [table.name for table in play.state.tables.values()]


def remove(play: AnyPlay, name: str) -> list[Event]:
    name = choose(name, own_names(play), "table of your own")
    del play.state.tables[key_of(name)]
    play.state.shared_tables.pop(key_of(name), None)
    return [TableRemoved(name=name)]


def _as_filed(play: AnyPlay, table: Table) -> Table:
    """New rows for “cafe” keep the name Café."""
    key = key_in(play.state.tables, table.name)
    if key == key_of(table.name):
        return table
    return table.model_copy(update={"name": play.state.tables[key].name})
