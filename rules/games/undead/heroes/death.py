"""Harm, destruction and the return from it."""

from typing import Literal, get_args

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.undead.heroes import advancement, minions, vitals
from rules.games.undead.model.book import ATTRIBUTES
from rules.games.undead.model.reports import Narrated, Notes, Turned, offers
from rules.games.undead.model.sheet import MAX_ROT
from rules.games.undead.model.state import Awakened, UndeadPlay

Harm = Literal["brains", "muscles", "guts", "stress", "exposed", "destroyed"]
HARMS: tuple[Harm, ...] = get_args(Harm)


def harm(who: Awakened, kind: Harm, pack: str | None = None) -> list[Event]:
    sheet = vitals.awake(who).sheet
    sheet.stumble = sheet.stumble if pack and not sheet.hive else None
    if pack:
        notes = minions.wound(who, minions.find(sheet, pack), destroyed=kind == "destroyed")
        return [
            Narrated(title=f"{who.name}'s minions suffer", notes=notes, grim=True, why=["minions"])
        ]
    if kind == "destroyed" or (kind == "exposed" and sheet.exposed):
        return [destroy(who)]
    if kind == "exposed":
        sheet.exposed, sheet.shock = True, [*ATTRIBUTES]
        notes = ["All three attributes are shocked. Another such wound destroys them."]
        notes += vitals.gain_essence(who) if "Resurgence" in sheet.known else []
        return [Narrated(title=f"{who.name} is exposed", notes=notes, grim=True, why=["harm"])]
    notes = vitals.take_stress(who, 1) if kind == "stress" else vitals.take_shock(who, kind)
    return [Narrated(title=f"{who.name} suffers", notes=notes, grim=True, why=["harm"])]


def succumb(who: Awakened) -> list[Event]:
    if not who.sheet.in_peril:
        raise Refusal(f"That danger has passed for {who.name}. /undead harm applies a new one.")
    return harm(who, "destroyed")


def destroy(who: Awakened) -> Turned:
    sheet = who.sheet
    sheet.shock, sheet.exposed, sheet.compel = [], False, None
    sheet.in_peril, sheet.stumble = False, None
    if sheet.hive:
        sheet.packs, sheet.form, sheet.rampage = [], "sinister", 0
        notes = ["A scrap of it lives on, in sinister form and with no hosts."]
        return Turned(title=f"{who.name} is scattered", notes=notes, grim=True, why=["hivemind"])
    vengeful = "Vengeful Demise" in sheet.known
    sheet.fate = "gone" if sheet.rot == MAX_ROT else "destroyed"
    sheet.knell = bool(sheet.essence) or vengeful
    way_back = "The Reflect move, in the conquest phase, leads back."
    notes = ["At rot 4 there is no way back." if sheet.fate == "gone" else way_back]
    stand_in = offers(who.id, "emerge") if sheet.fate == "destroyed" else []
    notes += ["Until then, they can play a stand-in zombie."] if stand_in else []
    if vengeful:
        sheet.receive("vengeance")
        notes.append("Vengeful Demise can empower a domain, with /undead use.")
    return Turned(
        title=f"{who.name} is destroyed",
        notes=notes,
        offers=(offers(who.id, "knell") if sheet.knell else []) + stand_in,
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
    return [f"Dramatic Entrance: a tier {conquest.corruption.rating} spell goes off unrolled."]
