"""What a Super Dead table has stored, and what its cards show, whatever their wording."""

from rules.games.superdead.combat.battlefield.arrivals import Arrived
from rules.games.superdead.combat.battlefield.board import Board, Report
from rules.games.superdead.harm.bites import Diagnosis
from rules.games.superdead.model.state import State
from tests.support.meaning import card_of, event, showing


def state(table):
    return State.model_validate_json(table.sql("SELECT state FROM campaign")[0][0])


def fight(table):
    return state(table).fights[table.channel.id]


def board(table):
    """It must be up to date."""
    shown = event(table.board, Board)
    assert shown.tick == fight(table).tick
    return shown


def stage(table):
    return fight(table).round, board(table).phase


def hero(table, name):
    return next(each for each in board(table).heroes if each.name == name)


def foes(table):
    """Those on the board, with the size of each group of zombies."""
    return {each.name: each.count for each in board(table).foes}


def results(table):
    return card_of(table, Report)


def report(table):
    return event(results(table), Report)


def happened(table, kind):
    return [each for each in report(table).happenings if isinstance(each, kind)]


def arrivals(table, channel=None):
    """They are alerts, so their words are in the message itself."""
    return [each for each in showing(table.public(channel), Arrived) if each.content]


def fate(message, kind=Diagnosis):
    """The victim's name, and the minutes until they turn, or None if they are safe."""
    shown = event(message, kind)
    victim, now = (
        (shown.infection, shown.infection.as_of) if kind is Diagnosis else (shown, shown.now)
    )
    return victim.name, None if victim.fate.turns_at is None else victim.fate.turns_at - now
