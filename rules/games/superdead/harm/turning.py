"""An infection's course, from fever to turning. Only a GM makes any of it known."""

from rules.campaigns import whereabouts
from rules.core.events import Audience, Event
from rules.core.refusal import Refusal
from rules.games.superdead.harm import bites, death
from rules.games.superdead.heroes.bonds import grief_pending
from rules.games.superdead.model import people
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import MAX_CORPSES, Corpse, Fate, Infection, SuperPlay

STAGES = ("fever", "peak", "break", "turning")  # one at each quarter of the way
SYMPTOMS = len(STAGES) - 1


class SymptomFelt(Event, kind="superdead.SymptomFelt"):
    audience: Audience = Audience.GMS_AND_PLAYER
    name: str
    number: int


def course(fate: Fate) -> dict[str, int]:
    """When each stage comes. A fate of seconds has no time for symptoms."""
    if fate.turns_at is None:
        return {}
    length = fate.turns_at - fate.since
    times = {stage: fate.since + length * (n + 1) // len(STAGES) for n, stage in enumerate(STAGES)}
    return times if length > 0 else {"turning": fate.turns_at}


def stage_at(fate: Fate, time: int) -> str | None:
    return next((stage for stage, at in reversed(course(fate).items()) if at <= time), None)


def overdue(play: SuperPlay) -> list[str]:
    """Those whose time has come, and whom no GM has turned yet."""
    return [
        bites.victim_name(play, infection)
        for infection in bites.infections(play)
        if stage_at(infection.fate, play.state.time) == "turning"
    ]


def progress(play: SuperPlay) -> list[Event]:
    """Bring every infection up to the clock, and cue the GMs where a new stage has come."""
    events: list[Event] = []
    now = play.state.time
    for infection in bites.infections(play):
        before, after = (stage_at(infection.fate, time) for time in (infection.as_of, now))
        infection.as_of = now
        if after and after != before:
            events.append(bites.BITES.card(play, infection.id, quiet=False, silent=True))
    return events


def send_symptom(play: SuperPlay, infection: Infection) -> list[Event]:
    """The same symptoms in the same order for the safe, so that a GM can send decoys."""
    hero = bites.victim(play, infection)
    if hero is None:
        raise Refusal(f"{infection.name} has no player to tell. Describe it in the channel.")
    infection.symptoms_sent = min(infection.symptoms_sent + 1, SYMPTOMS)
    felt = SymptomFelt(player_id=hero.owner_id, name=hero.name, number=infection.symptoms_sent)
    return [felt, bites.BITES.card(play, infection.id)]


def turn(play: SuperPlay, infection: Infection) -> list[Event]:
    name, hero = bites.victim_name(play, infection), bites.victim(play, infection)
    if stage_at(infection.fate, play.state.time) != "turning":
        play.bar(f"{name} isn't due to turn. Move the clock, or use Change on the bite.")
    _, npc = people.npcs(play).get(infection.npc_id or "", (name, None))
    powers = hero.sheet.powers if hero else npc.sheet.powers if npc else []
    closed = bites.BITES.close(play, infection.id, "turned")
    if hero:
        scene = whereabouts.scenes(play)[hero.id]
        scene = infection.channel_id if scene == play.campaign.channel_id else scene
        ended, *grief = death.perish(play, hero, "turned")
    else:
        scene, grief = infection.channel_id, grief_pending(play, name)
        ended = death.Ended(name=name, end="turned", was_hero=False)
    if npc:
        npc.sheet.end = "turned"
    ended.channel_id = scene
    corpse = Corpse(
        name=name,
        channel_id=scene,
        fighter_id=infection.hero_id or infection.npc_id,
        powers=[
            Power(name=each.name, base_rank=each.base_rank, attack=each.attack) for each in powers
        ],
    )
    earlier = list(play.state.corpses.items())[1 - MAX_CORPSES :]
    play.state.corpses = dict([*earlier, (infection.id, corpse)])
    return [ended, closed.model_copy(update={"has_powers": bool(powers)}), *grief]
