"""The cards for NPCs: the GM's, a player's, and the form."""

from collections.abc import Mapping

from bot.ui.cards import MAX_OPTIONS, Button, Card, Menu, Option, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import counted, dotted, escape
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.sheets import gear_names, listed, power_line
from rules.core.likeness import key_of
from rules.core.parsing import NAME_LENGTH, fingerprint
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.bonds import GRIEF_STRESS
from rules.games.superdead.heroes.npc_form import Answers
from rules.games.superdead.heroes.npcs import Handed, NpcSeen, NpcShown
from rules.games.superdead.model.npc import Npc

NEW_NPC = Button(label="New NPC…", action=actions.NPC_ASK, style="primary", prompt="")
_SIDES = {"ally": "An ally", "bystander": "A bystander", "foe": "A foe"}


def npc_shown(event: NpcShown) -> Card:
    npc, sheet = event.npc, event.npc.sheet
    if event.removed:
        return Card(title=f"{escape(npc.name)} is forgotten", tone=Tone.SPENT)
    details = {"Skills": sheet.skills, "Gear": gear_names(sheet.gear), "Notes": [npc.notes]}
    standing = dotted(
        _SIDES[npc.side],
        npc.condition,
        "bitten" if sheet.bitten_at is not None else None,
        f"played by <@{npc.player_id}>" if npc.player_id else None,
        "lives in the safe house" if npc.resident else None,
        None if npc.met else "not met yet",
    )
    mark = fingerprint(key_of(npc.name))
    grieve = Button(
        label=f"Their bonds know: {GRIEF_STRESS} stress", action=actions.BOND_GRIEVE, args=mark
    )
    return Card(
        title=escape(npc.name),
        lines=[
            standing,
            dotted(*scores(npc)),
            f"Down at {counted(npc.toughness, 'wound')}"
            + (f", and has {npc.wounds}" if npc.wounds else ""),
            *(f"⚡ {power_line(power)}" for power in sheet.powers),
            *(f"**{name}:** {listed(items)}" for name, items in details.items() if any(items)),
        ],
        status="Name them wherever you would name a hero, or in `/combat start`.",
        tone=Tone.SECRET,
        rows=[
            [Button(label="Edit…", action=actions.NPC_ASK, args=mark), *[grieve] * event.mourned]
        ],
        portrait=npc.portrait,
    )


def npc_seen(event: NpcSeen) -> Card:
    line = dotted(_SIDES[event.side], event.condition, "bitten" if event.bitten else None)
    return Card(title=escape(event.name), lines=[line], portrait=event.portrait)


def handed(event: Handed) -> Card:
    name = escape(event.name)
    if event.member_id is None:
        return Card(title=f"{name} is the GM's again")
    lines = [f"<@{event.member_id}> plays them. Name them as the `character` of any roll."]
    return Card(title=f"{name} has a player", lines=lines, tone=Tone.GOOD, why=["npc"])


def free_allies(allies: Mapping[str, Npc]) -> Card:
    if not allies:
        raise Refusal("No ally is free just now. Make a new hero, or ask a GM.")
    options = [Option(label=npc.name, value=key, note=npc.condition) for key, npc in allies.items()]
    menu = Menu(placeholder="Play as…", action=actions.ALLY_TAKE, options=options[:MAX_OPTIONS])
    return Card(title="Who carries on?", rows=[menu])


def form(answers: Answers, mark: str) -> Form:
    questions = [
        Question("Name", "The Botanist", NAME_LENGTH, answer=answers.name),
        Question("Side: ally, bystander or foe", length=20, answer=answers.side),
        Question(
            "Stat block to start from",
            "Survivor, Scientist, Criminal, Soldier…",
            50,
            required=False,
        ),
        Question(
            "Athletics, Intelligence, Personality, Courage",
            "The stat block's, or 4 6 5 5",
            30,
            required=False,
            answer=answers.scores,
        ),
        Question(
            "The rest: Powers, Gear, Skills, Notes…",
            "Powers: Plant Control +1\nGear: Knife, Rope",
            4000,
            required=False,
            answer=answers.details,
            paragraph=True,
        ),
    ]
    return Form(answers.name or "A new NPC", actions.NPC_SAVE, questions, mark)


def scores(npc: Npc) -> list[str]:
    return [f"{name[:3].title()} **{score}**" for name, score in npc.sheet.scores.items()]
