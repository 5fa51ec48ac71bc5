"""Harm, destruction and the return from it."""

from typing import Literal, get_args

from rules.core.events import Event
from rules.games.undead.heroes import advancement, allowed, marks, minions, vitals
from rules.games.undead.model.book import ATTRIBUTES
from rules.games.undead.model.reports import Narrated, Notes, Turned
from rules.games.undead.model.sheet import MAX_ROT, Blow, Pack, Sheet
from rules.games.undead.model.state import Awakened, UndeadPlay

Harm = Literal["brains", "muscles", "guts", "stress", "exposed", "destroyed"]
HARMS: tuple[Harm, ...] = get_args(Harm)


def harm(play: UndeadPlay, who: Awakened, kind: Harm, pack: str | None = None) -> list[Event]:
    sheet = who.sheet
    victim = minions.find(sheet, pack) if pack else None
    awaited = sheet.blow or ("destroyed" if sheet.imperilled else None)
    if kind == awaited and victim in (None, host_at_risk(sheet)):
        return succumb(play, who)
    allowed.check(play, who, "harm")
    if sheet.hive or not victim:
        vitals.spare(sheet)
    if victim:
        return [_wound(play, who, victim, destroyed=kind == "destroyed")]
    if kind in ("exposed", "destroyed"):
        return [strike(play, who, "exposed" if kind == "exposed" else "destroyed")]
    notes = vitals.take_stress(who, 1) if kind == "stress" else vitals.take_shock(who, kind)
    return [Narrated(title=f"{who.name} suffers", notes=notes, grim=True, why=["harm"])]


def host_at_risk(sheet: Sheet) -> Pack | None:
    name = sheet.stumble and sheet.stumble.host
    return next((each for each in sheet.standing if each.name == name), None)


def strike(play: UndeadPlay, who: Awakened, blow: Blow, host: Pack | None = None) -> Narrated:
    """It lands, unless Foul Harvest could pass it on. Then it waits for their choice."""
    if host:
        return _wound(play, who, host, destroyed=True)
    if not allowed.may(who, "harvest"):
        return _land(who, blow)
    who.sheet.blow = blow
    return Narrated(
        title=f"{who.name} is about to be {blow}",
        waiting=[f"{who.name}: pass it to a minion with Foul Harvest, or take it."],
        offers=allowed.offers(who, "harvest", "perish"),
        grim=True,
        why=["harm"],
    )


def succumb(play: UndeadPlay, who: Awakened) -> list[Event]:
    sheet = allowed.check(play, who, "perish").sheet
    blow, host = sheet.blow or "destroyed", host_at_risk(sheet)
    vitals.spare(sheet)
    return [_wound(play, who, host, destroyed=True) if host else _land(who, blow)]


def _wound(play: UndeadPlay, who: Awakened, pack: Pack, *, destroyed: bool) -> Narrated:
    before = [*who.sheet.marks]
    notes = minions.wound(play, who, pack, destroyed=destroyed)
    offers = minions.last_acts(who) + marks.to_fill_in(who, before)
    offers += [] if who.sheet.standing else allowed.offers(who, "hive")
    title = f"{who.name}'s {'hosts' if who.sheet.hive else 'minions'} suffer"
    return Narrated(title=title, notes=notes, offers=offers, grim=True, why=["minions"])


def _land(who: Awakened, blow: Blow) -> Narrated:
    sheet = who.sheet
    if blow == "destroyed" or sheet.exposed:
        return _destroy(who)
    sheet.exposed, sheet.shock = True, [*ATTRIBUTES]
    notes = ["All three attributes are shocked. Another such wound destroys them."]
    notes += vitals.gain_essence(who) if "Resurgence" in sheet.known else []
    return Narrated(title=f"{who.name} is exposed", notes=notes, grim=True, why=["harm"])


def _destroy(who: Awakened) -> Turned:
    sheet = who.sheet
    sheet.shock, sheet.exposed, sheet.compel = [], False, None
    vitals.drop_fleeting_dice(sheet)
    marks.lapse(sheet, "roll")
    if sheet.hive:
        sheet.packs, sheet.form, sheet.rampage = [], "sinister", 0
        return Turned(
            title=f"{who.name} is scattered",
            notes=["A scrap of it lives on, in sinister form and with no hosts."],
            offers=allowed.offers(who, "hive"),
            grim=True,
            why=["hivemind"],
        )
    vengeful = "Vengeful Demise" in sheet.known
    sheet.fate = "gone" if sheet.rot == MAX_ROT else "destroyed"
    sheet.knell = bool(sheet.essence) or vengeful
    no_way = "At rot 4 there is no way back. /character create makes another of the Awakened."
    way_back = "The Reflect move, in the conquest phase, leads back."
    notes = [no_way if sheet.fate == "gone" else way_back, "Meanwhile they can play a stand-in."]
    if vengeful:
        sheet.receive("vengeance")
        notes.append("Vengeful Demise can empower a domain.")
    return Turned(
        title=f"{who.name} is destroyed",
        notes=notes,
        offers=allowed.offers(who, "knell", "avenge", "emerge"),
        grim=True,
        why=["death"],
    )


def resurrect(play: UndeadPlay, who: Awakened) -> Notes:
    sheet, conquest = who.sheet, play.state.conquest
    sheet.fate, sheet.zombie, sheet.knell = "awake", None, False
    vitals.recover(who)
    notes = advancement.rot_to(play, who, max(sheet.rot + 1, conquest.least_rot))
    return notes + entrance(play)


def entrance(play: UndeadPlay) -> Notes:
    conquest = play.state.conquest
    if "Dramatic Entrance" not in conquest.abilities:
        return []
    marks.post(play, "Dramatic Entrance", f"a tier {conquest.corruption.rating} spell")
    return [f"Dramatic Entrance: a tier {conquest.corruption.rating} spell goes off unrolled."]
