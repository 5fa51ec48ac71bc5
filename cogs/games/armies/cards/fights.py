"""The cards for a fight's board, its foes and a blow on its way."""

from bot.ui.cards import Button, ButtonAction, Card, Option, Pings, Tone
from bot.ui.markdown import counted, dotted, escape, place
from cogs.games.armies.cards import actions
from cogs.games.armies.cards.lines import against, face
from cogs.kit.boards import reusable_button, reusable_menu
from rules.games.armies.combat import blows, fights
from rules.games.armies.heroes import npcs
from rules.games.armies.model.state import ArmiesPlay, Npc

_ENDINGS = {"landed": "The blow has landed.", "escaped": "It never landed."}


def board(event: fights.Board) -> Card:
    if event.over:
        return Card(title=f"⚔️ Over after {counted(event.round, 'round')}", tone=Tone.SPENT)
    args = (event.fight_id, event.round)
    options = [Option(label=each.name, value=each.foe_id) for each in event.order if each.foe_id]
    others = reusable_menu("Attack another…", actions.ATTACK, options, *args)
    ours = any(not (e.acted or e.foe_id or e.condition == "out cold") for e in event.order)
    theirs = any(each.foe_id and not each.acted for each in event.order)
    due = actions.ATTACK if ours else actions.FOES if theirs else actions.ROUND

    def step(label: str, action: ButtonAction) -> Button:
        return reusable_button(
            label, action, *args, style="primary" if action == due else "secondary"
        )

    return Card(
        title=f"⚔️ Round {event.round}",
        lines=[_place(each) for each in event.order],
        status="\n*From the top, with one action each.*" if event.round == 1 else "",
        tone=Tone.WARNING,
        rows=[
            [step("Attack", actions.ATTACK), step("Roll initiative", actions.GAMBLE)],
            *(others if options[1:] else []),
            [
                step("GM: Foes attack", actions.FOES),
                step("GM: Next round", actions.ROUND),
                step("GM: End fight", actions.END),
            ],
        ],
        why=["order", "damage"],
        pings=Pings(members=event.pings) if event.pings else None,
    )


def struck(event: fights.Struck) -> Card:
    attacker, damage = escape(event.attacker), sum(event.parts.values())
    parts = " + ".join(f"{points} ({cause})" for cause, points in event.parts.items())
    return Card(
        title=f"{escape(event.name)} {'goes down' if event.down else f'is {event.condition}'}",
        lines=[f"**{damage}** damage from {attacker}", f"↳ {parts}"]
        if damage
        else [f"A killing blow from {attacker}"],
        tone=Tone.GOOD,
        why=["damage"],
    )


def fight_ended(_event: fights.FightEnded) -> Card:
    return Card(title="The fight is over", tone=Tone.GOOD)


def threatened(event: blows.Threatened) -> Card:
    name, key = escape(event.name), event.blow_id
    title = f"The horde has {name}" if event.by_horde else f"{escape(event.source)} catches {name}"
    if event.ended:
        halved = event.ended == "landed" and event.dodge == "passed"
        ending = "Half of it has landed." if halved else _ENDINGS[event.ended]
        return Card(title=title, lines=[ending], tone=Tone.SPENT)
    dodges = (
        [reusable_button("Dodge", actions.DODGE, key, style="primary")] if event.can_dodge else []
    )
    cover = (
        [reusable_button("Use the walls", actions.COVER, key)] if dodges and event.has_cover else []
    )
    handle = [reusable_button("Escape handle", actions.ESCAPE, key)] if event.has_handle else []
    lines = [
        "A Dodge halves the damage." if dodges else "",
        "The walls roll the hideout's rating as your Dodge." if cover else "",
        {"passed": "Dodged: it is halved.", "failed": "The Dodge failed."}.get(event.dodge or ""),
        "An escape handle cancels all of it." if handle else "",
    ]
    return Card(
        title=title,
        lines=[line for line in lines if line],
        tone=Tone.BAD,
        rows=[
            [
                *dodges,
                *cover,
                *handle,
                reusable_button("Take it", actions.TAKE, key, style="danger"),
            ]
        ],
        why=["blow"],
    )


def escaped(event: blows.Escaped) -> Card:
    return Card(
        title=f"{escape(event.name)} gets away unharmed",
        lines=["Tell the table what saved you."],
        status=f"{counted(event.handles, 'escape handle')} left",
        tone=Tone.GOOD,
    )


def missed(event: blows.Missed) -> Card:
    verb = "misses" if len(event.names) == 1 else "miss"
    return Card(lines=[f"{escape(', '.join(event.names))} {verb}."])


def foe_rolls(event: blows.FoeRolls) -> Card:
    lines = [
        f"{escape(foe)} {'hits' if hit else 'misses'} {escape(prey)}"
        + (f" for **{hit}**" if hit else "")
        + f"\n↳ {against(check)}"
        for foe, prey, check, hit in event.rolls
    ]
    return Card(title="The foes' rolls", lines=lines, tone=Tone.SECRET)


def npc_shown(event: npcs.NpcShown) -> Card:
    return Card(
        title=escape(event.npc.name) + (" is forgotten" if event.removed else ""),
        lines=[_numbers(event.npc)],
        status="" if event.removed else "`/armies fight` brings it on.",
        tone=Tone.SECRET,
    )


def foes(play: ArmiesPlay) -> dict[str, Card]:
    return {
        fight.id: Card(
            title=counted(len(fight.foes), "foe"),
            lines=[
                dotted(f"**{escape(foe.label)}**", f"{foe.body - foe.damage} left", _numbers(foe))
                for foe in fight.foes.values()
            ],
            status=place(fight.channel_id),
            tone=Tone.SECRET,
        )
        for fight in play.state.fights.values()
    }


def _numbers(npc: Npc) -> str:
    rolls = f"Body {npc.body}, Speed {npc.speed}, attack {npc.attack}"
    return dotted(rolls, npc.weapon, "zombie" if npc.zombie else None)


def _place(place: fights.Place) -> str:
    name = escape(place.name) if place.foe_id else f"**{escape(place.name)}**"
    return dotted(
        f"{'✅' if place.acted else '▫️'} {name}",
        None if place.initiative is None else f"initiative {face(place.initiative)}",
        None if place.passed else "failed",
        None if place.condition == "unhurt" else place.condition,
    )
