"""The cards for a fight's board, its foes and a blow on its way."""

from bot.ui.cards import Button, Card, Option, Pings, Rows, Tone
from bot.ui.markdown import counted, dotted, escape, place
from cogs.games.armies.cards import actions, extras
from cogs.games.armies.cards.lines import against, counting, face
from cogs.kit.boards import reusable_button, reusable_menu
from rules.games.armies.combat import blows, fights, strikes
from rules.games.armies.heroes import npcs
from rules.games.armies.model.state import ArmiesPlay, Npc
from rules.games.armies.rolls.occasions import Occasion

_ENDINGS = {"landed": "The blow has landed.", "escaped": "It never landed."}


def board(event: fights.Board) -> Card:
    if event.over:
        return Card(title=f"⚔️ Over after {counted(event.round, 'round')}", tone=Tone.SPENT)
    up = next((each for each in event.order if each.up), None)
    rows: Rows
    if up is None:
        turn, rows = "everyone has acted", [_gms_own(event)]
    elif up.foe_id:
        turn, rows = "the foes' turn", _foes_turn(event)
    else:
        turn, rows = f"{escape(up.name)}'s turn", _survivors_turn(event)
    return Card(
        title=f"⚔️ Round {event.round}: {turn}",
        lines=[_place(each) for each in event.order],
        status="\n*From the top, with one action each.*" if event.round == 1 else "",
        tone=Tone.WARNING,
        rows=[row for row in rows if row],
        why=["order", "damage"],
        pings=Pings(members=event.pings) if event.pings else None,
    )


def gambled(event: fights.Gambled) -> Card:
    place = f"initiative {face(event.check.face)}" if event.check.passed else "slow off the mark"
    return Card(
        title=f"{escape(event.name)}: {place}",
        lines=[f"Speed {against(event.check)}", *counting(event.modifiers)],
        tone=Tone.GOOD if event.check.passed else Tone.BAD,
        why=["order"],
    )


def passed(event: fights.Passed) -> Card:
    verb = "lets" if len(event.names) == 1 else "let"
    return Card(lines=[f"{escape(', '.join(event.names))} {verb} the turn go by."], tone=Tone.SPENT)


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
            ],
            *([[extras.add_button(Occasion("blow", key))]] if dodges else []),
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


def missed(event: strikes.Missed) -> Card:
    verb = "misses" if len(event.names) == 1 else "miss"
    return Card(lines=[f"{escape(', '.join(event.names))} {verb}."])


def foe_rolls(event: strikes.FoeRolls) -> Card:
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


def screened(event: fights.Screened) -> Card:
    standing = [
        dotted(f"**{escape(foe.label)}**", f"{foe.body - foe.damage} left", _numbers(foe))
        for foe in event.foes
    ]
    coming = [
        f"{escape(blow.source)} has caught {escape(name)} for **{blow.damage}**"
        + (f"\n↳ {against(blow.check)}" if blow.check else "")
        for name, blow in event.blows
    ]
    return Card(
        title=counted(len(event.foes), "foe"),
        lines=[*standing, *coming],
        status=place(event.scene),
        tone=Tone.SECRET,
    )


def foes(play: ArmiesPlay) -> dict[str, fights.Screened]:
    return {each.id: fights.screened(play, each) for each in play.state.fights.values()}


def _numbers(npc: Npc) -> str:
    rolls = f"Body {npc.body}, Speed {npc.speed}, attack {npc.attack}"
    return dotted(rolls, npc.weapon, "zombie" if npc.zombie else None)


def _survivors_turn(event: fights.Board) -> Rows:
    occasion, turn = Occasion("fight", event.fight_id, event.round), _turn(event)
    foes = [Option(label=each.name, value=each.foe_id) for each in event.order if each.foe_id]
    return [
        [
            reusable_button("Attack", actions.ATTACK, *turn, style="primary"),
            extras.add_button(occasion),
            reusable_button("Pass", actions.PASS, *turn),
            *_gamble(event),
        ],
        *(reusable_menu("Attack another…", actions.ATTACK, foes, *turn) if foes[1:] else []),
        *extras.first_aid(occasion, event.patients, event.up_id),
        [reusable_button("GM: Skip", actions.SKIP, *turn), *_gms_own(event)],
    ]


def _foes_turn(event: fights.Board) -> Rows:
    turn, prey = _turn(event), [Option(label=name, value=key) for key, name in event.prey.items()]
    attack = reusable_button("GM: Foes attack", actions.FOES, *turn)
    adding = extras.add_button(Occasion("fight", event.fight_id, event.round))
    return [
        [*_gamble(event), adding] if event.gambles else [],
        *(reusable_menu("GM: They go for…", actions.FOES, prey, *turn) if prey[1:] else []),
        [
            *([attack] if prey else []),
            reusable_button("GM: Skip", actions.SKIP, *turn),
            *_gms_own(event),
        ],
    ]


def _gamble(event: fights.Board) -> list[Button]:
    """For whoever presses it, even out of turn."""
    gamble = reusable_button("Roll initiative", actions.GAMBLE, event.fight_id, event.round)
    return [gamble] if event.gambles else []


def _gms_own(event: fights.Board) -> list[Button]:
    return [
        reusable_button("GM: Next round", actions.ROUND, event.fight_id, event.round),
        reusable_button("GM: View", actions.SCREEN, event.fight_id, event.round),
        reusable_button("GM: End fight", actions.END, event.fight_id, event.round),
    ]


def _turn(event: fights.Board) -> tuple[str, int, str]:
    return event.fight_id, event.round, event.up_id


def _place(place: fights.Place) -> str:
    name = escape(place.name) if place.foe_id else f"**{escape(place.name)}**"
    return dotted(
        f"{'▶️' if place.up else '✅' if place.acted else '▫️'} {name}",
        None if place.initiative is None else f"initiative {face(place.initiative)}",
        None if place.passed else "failed",
        None if place.condition == "unhurt" else place.condition,
    )
