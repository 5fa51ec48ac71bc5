"""The cards of a session's opening stakes."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import escape
from cogs.games.superdead.common import actions
from rules.campaigns import characters
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import stakes
from rules.games.superdead.world.stakes import STAKES, Deadline


def deadline(cue: Deadline) -> Card:
    stake = STAKES[cue.stake]
    return Card(title=f"At stake: {stake.name}", lines=[stake.need], tone=Tone.WARNING)


def stake_due(event: stakes.StakeDue) -> Card:
    due, stake = event.deadline, STAKES[event.deadline.stake]
    args = f"{due.stake},{due.hero_id or ''},{due.beats or 0},{event.scene}"
    unmet = Button(
        label=f"Unmet: {stake.stress} stress", action=actions.STAKES_SETTLE, args=f"0,{args}"
    )
    # They share a prompt, so that only one of the two can be pressed.
    met = unmet.model_copy(update={"label": "Need met", "args": f"1,{args}"})
    return Card(
        title=f"{stake.name}: was the need met?",
        lines=[stake.need],
        tone=Tone.SECRET,
        rows=[[met, unmet.model_copy(update={"style": "danger"})]],
    )


def stake_settled(event: stakes.StakeSettled) -> Card:
    stake = event.stake
    if event.met:
        return Card(title=f"{stake.name}: the need is met", tone=Tone.GOOD)
    lasting = [stake.lasting] if stake.lasting else []
    return Card(title=f"{stake.name}: the need goes unmet", lines=lasting, tone=Tone.BAD)


def needs(play: SuperPlay) -> dict[str, Card]:
    """Opening stakes that last until a GM says that they are met."""
    return {
        f"{hero.id}.{need}": Card(
            title=f"{escape(hero.name)}: {STAKES[need].name}",
            lines=[STAKES[need].lasting],
            tone=Tone.SECRET,
            rows=[
                [
                    Button(
                        label="Need met",
                        action=actions.STAKES_SETTLE,
                        args=f"1,{need},{hero.id},0,{play.channel_id}",
                    )
                ]
            ],
        )
        for hero in characters.on_stage(play)
        for need in hero.sheet.needs
    }
