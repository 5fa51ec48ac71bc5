"""The cards for settings and organizations."""

from bot.ui.cards import Card, Tone
from rules.games.superdead.world import generators


def organization_made(event: generators.OrganizationMade) -> Card:
    made = event.organization
    return Card(
        title=f"{made.name} ({made.kind}){event.detail}",
        lines=[
            made.outlook,
            f"**Leader:** {event.leader} ({made.leader}). Flaw: {event.flaw}.",
            f"**Rank and file:** {made.members}",
            f"**They need** {event.need}.",
        ],
        status=f"1d100: {event.die}" if event.die else "",
        tone=Tone.SECRET,
    )


def setting_opened(event: generators.SettingOpened) -> Card:
    return Card(
        title=event.name,
        lines=[event.opening],
        status=f"📍 You start at {event.start}. `/map show` has what you know of the area.",
    )


def briefed(event: generators.Briefed) -> Card:
    setting = event.setting
    return Card(
        title=f"Running {setting.name}",
        lines=[
            *(f"**{name}:** {line}" for name, line in setting.factions.items()),
            "",
            f"__**{setting.rumors_are.capitalize()}**__",
            *(f"**{face}** {rumor}" for face, rumor in enumerate(setting.rumors, 1)),
        ],
        status=f"Roll one with `/table roll name:{setting.table.name}`. `/map show` has the map.",
        tone=Tone.SECRET,
    )
