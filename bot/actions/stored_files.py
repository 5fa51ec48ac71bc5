"""Storing an action's files, within each person's room, and clearing out those left unused."""

from collections.abc import Mapping, Sequence

from bot.actions.undo import DEPTH
from db.core.session import Session
from db.queries import files, journal, notes
from rules.campaigns.scenes import AnyCampaign
from rules.core.changes import Change
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.stored_files import MIB, ROOM_A_GM, ROOM_A_PLAYER, ROOM_AN_IMPORT, references_in


def shown_by(campaign: AnyCampaign) -> set[str]:
    """No sheet holds a file, so none is read."""
    portraits = [each.portrait for each in campaign.characters.values()]
    return references_in([portraits, campaign.model_dump(mode="json", exclude={"characters"})])


async def in_use(session: Session, campaign: AnyCampaign) -> set[str]:
    """By the campaign or by anyone's notes."""
    return shown_by(campaign) | references_in(await notes.files(session, campaign.id or 0))


async def missing(session: Session, campaign: AnyCampaign) -> set[str]:
    """What an import has yet to bring."""
    held = await files.held(session, campaign.id or 0)
    return await in_use(session, campaign) - {each.reference for each in held}


async def save(session: Session, play: AnyPlay, changes: Sequence[Change]) -> None:
    """A file stays while undo could bring it back, but no longer counts against anyone."""
    campaign_id = play.campaign_id
    held = {each.reference: each for each in await files.held(session, campaign_id)}
    used = await in_use(session, play.campaign) if held else set()
    if unused := held.keys() - used:
        undoable = [changes, *await journal.latest_changes(session, campaign_id, DEPTH)]
        for reference in unused - references_in(undoable):
            files.remove(session, campaign_id, reference)
    new = {key: data for key, data in play.uploads.items() if key not in held}
    theirs = [held[key].size for key in used & held.keys() if held[key].member_id == play.actor_id]
    room = ROOM_A_GM if play.by_gm else ROOM_A_PLAYER
    if new and sum(theirs) + sum(map(len, new.values())) > room:
        raise Refusal(
            f"You can keep {room // MIB} MiB of pictures and files in a campaign, and that would "
            "be more. Remove some first."
        )
    for reference, data in new.items():
        files.add(session, campaign_id, play.actor_id, reference, data)


async def bring_in(session: Session, campaign: AnyCampaign, brought: Mapping[str, bytes]) -> None:
    """Those of an export's files that the campaign lacks. They count against nobody's room."""
    assert campaign.id is not None
    new = {key: brought[key] for key in await missing(session, campaign) & brought.keys()}
    sizes = [each.size for each in await files.held(session, campaign.id)]
    if sum(sizes) + sum(map(len, new.values())) > ROOM_AN_IMPORT:
        raise Refusal(f"An import brings {ROOM_AN_IMPORT // MIB} MiB of files, and that is more.")
    for reference, data in new.items():
        files.add(session, campaign.id, None, reference, data)
