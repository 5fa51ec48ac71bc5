"""Who takes the field for a raid and in what form, and what ends with it."""

from rules.campaigns import characters
from rules.campaigns.characters import MAX_CHARACTERS
from rules.core.events import Event
from rules.games.undead.heroes import allowed, marks, vitals
from rules.games.undead.model.reports import Narrated, Notes, for_anyone
from rules.games.undead.model.sheet import Zombie
from rules.games.undead.model.state import UndeadPlay
from rules.games.undead.rolls import zombies


def gather(play: UndeadPlay, *, as_zombies: bool, desperate: bool) -> Notes:
    conquest, notes = play.state.conquest, []
    for each in characters.on_stage(play):
        sheet = each.sheet
        shambles = sheet.fate == "zombie" or (as_zombies and sheet.fate == "awake")
        sheet.zombie = Zombie() if shambles else None
        vitals.spare(sheet)
        notes += [f"{each.name} starts as a zombie."] if shambles else []
    watchers = (each.id for each in vitals.present(play) if "Overwatch" in each.sheet.known)
    conquest.overwatch_id = next(watchers, None)
    if desperate and "Essence Burn" in conquest.abilities:
        notes += vitals.feed_all(play)
    if conquest.beast == "coming":
        conquest.beast = "roaming"
        marks.post(play, "Vile Menagerie", f"a tier {conquest.corruption.rating} monster")
        notes.append(f"The Menagerie's tier {conquest.corruption.rating} monster is here.")
    return notes


def disband(play: UndeadPlay) -> Notes:
    """What ends with any raid."""
    conquest, notes = play.state.conquest, []
    for each in characters.everyone(play):
        if allowed.may(each, "awaken"):
            notes += [f"{each.name} awakens at last.", *zombies.awaken(play, each)]
        each.sheet.zombie = None
    conquest.rift = conquest.overwatch_id = None
    conquest.pit = False
    return notes


def trails(play: UndeadPlay) -> Notes:
    tracked = (each for each in characters.on_stage(play) if each.sheet.marked("tracked"))
    return [f"The living have {each.name}'s trail, and go for them first." for each in tracked]


def latecomers(play: UndeadPlay) -> list[Event]:
    """Whoever comes on stage during a raid "as zombies" starts as the others did."""
    conquest, raid = play.state.conquest, play.state.conquest.raid
    if not (conquest.phase == "raid" and raid and raid.shambled is not None):
        return []
    late = [each for each in characters.on_stage(play) if each.id not in raid.shambled]
    raid.shambled = [*raid.shambled, *(each.id for each in late)][-MAX_CHARACTERS:]
    rising = [e for e in late if e.sheet.fate in ("awake", "zombie") and not e.sheet.zombie]
    for each in rising:
        each.sheet.zombie = Zombie()
        vitals.spare(each.sheet)
    if not rising:
        return []
    notes = [f"{each.name} starts as a zombie." for each in rising]
    return [
        Narrated(title="Late to the raid", notes=notes, offers=for_anyone("emerge"), why=["zombie"])
    ]
