"""Resisting a consequence: one's own, an ally's, or everyone's."""

from dataclasses import replace

from rules.campaigns import characters
from rules.campaigns.whereabouts import EVERYONE
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, death, marks, vitals
from rules.games.undead.model.pools import Result
from rules.games.undead.model.reports import Narrated, Offer, for_anyone
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import throws
from rules.games.undead.rolls.throws import Rolled
from rules.games.undead.rolls.twists import Attempt

_COSTS: dict[Result, int] = {"failure": 3, "mixed": 2, "success": 1, "critical": -1}


def wards(play: UndeadPlay, who: Awakened) -> list[Awakened]:
    """The allies whom they could resist for."""
    return [each for each in vitals.nearby(play, but=who) if allowed.may(each, "be shielded")]


def awaits_the_team(play: UndeadPlay, who: Awakened) -> bool:
    """What a team's member faces isn't known until its roll is settled."""
    teams = (each for each in play.state.group_rolls.values() if each.leader_id)
    return not who.sheet.imperilled and any(who.id in each.throws for each in teams)


def covered(play: UndeadPlay, who: Awakened, ally: str | None) -> list[Awakened]:
    """Whose consequence it is. Everyone means themselves too, if they can resist their own."""
    if ally is None:
        return [who]
    if fold(ally) == EVERYONE and not characters.called(play, ally):
        return [*([who] if allowed.may(who, "resist death") else []), *wards(play, who)] or [who]
    return [characters.find(play, ally)]


def is_deadly(play: UndeadPlay, who: Awakened, attempt: Attempt) -> bool:
    named = covered(play, who, attempt.ally) if attempt.ally else []
    return attempt.against_death or any(each.sheet.imperilled for each in named)


def check(play: UndeadPlay, who: Awakened, attempt: Attempt) -> None:
    """Most are bars, since only the GM knows if it is some other consequence that they resist."""
    sheet, saved = who.sheet, covered(play, who, attempt.ally)
    own, deadly = who in saved, is_deadly(play, who, attempt)
    allowed.check(play, who, "shield" if not own else "resist death" if deadly else "resist")
    if attempt.pack and not sheet.hive:
        raise Refusal("Minions can't resist. Leave pack out, and resist for them yourself.")
    for ally in (each for each in saved if each is not who):
        vitals.check_nearby(play, allowed.check(play, ally, "be shielded"))
    if early := [each for each in saved if each.sheet.stumble and awaits_the_team(play, each)]:
        play.bar(f"The team may yet carry {early[0].name}. Resist once its roll is settled.")
    if own and sheet.stumble and sheet.stumble.action == attempt.action:
        play.bar(f"{attempt.action.title()} caused this, and can't resist it. Pick another action.")
    dying = [each.name for each in wards(play, who) if each.sheet.imperilled]
    if dying and attempt.against_death and not (attempt.ally or sheet.imperilled):
        play.bar(
            f"It is {dying[0]} who faces death. Name them as the ally to resist for them, or "
            f"{who.name} if it is a danger of their own."
        )


def by_host(who: Awakened, attempt: Attempt) -> Attempt:
    """The host that got into trouble is the one to resist it."""
    host = None if attempt.pack or attempt.ally else death.host_at_risk(who.sheet)
    return replace(attempt, pack=host.name) if host else attempt


def resist(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    saved, deadly = covered(play, who, attempt.ally), is_deadly(play, who, attempt)
    at_stake = ([each for each in saved if each.sheet.imperilled] or saved) if deadly else []
    before = [*who.sheet.marks]
    rolled = throws.throw_for(play, who, by_host(who, attempt))
    throw, notes = rolled.throw, [*vitals.take_stress(who, _cost(rolled)), *rolled.notes]
    # A blow's own card offers any mark that it leaves, and no message holds a button twice.
    blanks = marks.to_fill_in(who, before)
    hosts = {each.id: death.host_at_risk(each.sheet) for each in saved}
    hosts[who.id] = hosts.get(who.id) or rolled.pack
    for each in saved:
        if deadly or not each.sheet.imperilled:
            vitals.spare(each.sheet)
    fallen = at_stake if throw.result == "failure" else []
    blows = [death.strike(play, each, "destroyed", hosts[each.id]) for each in fallen]
    for each, blow in zip(fallen, blows, strict=True):
        for offer in blow.offers if saved != [who] else []:
            offer.name = offer.name or each.name
    whom = "" if saved == [who] else f" for {'everyone' if saved[1:] else saved[0].name}"
    told = Narrated(
        title=f"{who.name} resists{whom}: {throw.result}",
        verdict="It is avoided." if throw.succeeded else _shortfall(throw.result, at_stake),
        throws=[throw],
        notes=notes,
        offers=[] if throw.succeeded or fallen else _what_is_left(saved, at_stake),
        why=["resist"],
    )
    told.offers += blanks
    return [told, *blows]


def _cost(rolled: Rolled) -> int:
    cost, discount = _COSTS[rolled.throw.result], sum(t.discount for t in rolled.chosen)
    absorbed = sum(twist.absorbs for twist in rolled.chosen) if rolled.throw.succeeded else 0
    return (cost if cost < 0 else max(0, cost - discount)) - absorbed


def _shortfall(result: Result, at_stake: list[Awakened]) -> str:
    if not at_stake:
        return "It is lessened."
    names = ", ".join(each.name for each in at_stake)
    return "It is not enough." if result == "failure" else f"Saved, but out of the scene: {names}."


def _what_is_left(saved: list[Awakened], at_stake: list[Awakened]) -> list[Offer]:
    """The lesser harm, or a stand-in for whoever is out of the scene."""
    if len(left := at_stake or saved) > 1:
        return for_anyone("emerge" if at_stake else "harm")
    return allowed.offers(left[0], "emerge" if at_stake else "harm")
