"""The GM's side of the conquest: set-up, running a raid, and what only they may see."""

from bot.ui.cards import Button, Card, Menu, Option, Rows, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions, pickers
from cogs.games.undead.cards.board import button, power_menu
from cogs.kit.boards import reusable_button, reusable_menu
from rules.core.parsing import NAME_LENGTH, NOTE_LENGTH
from rules.core.refusal import Refusal
from rules.games.undead.conquest.desk import Desk
from rules.games.undead.heroes import marks
from rules.games.undead.model.book import BOOK, DOMAINS, Domain
from rules.games.undead.model.state import Defense, Front, UndeadPlay
from rules.games.undead.world import domains


def setup_form(focus: Domain | None) -> Form:
    example = "Its name\nAn open defense, or I roll one\nA secret defense, or I roll one"
    questions = [
        Question("What woke the dead?", length=NOTE_LENGTH),
        *(
            Question(f"The faction against {d.title()}", example, 200, paragraph=True)
            for d in DOMAINS
        ),
        Question("The domain that starts at 2", "horde, horror or corruption", answer=focus or ""),
    ]
    return Form("A conquest from scratch", actions.CONQUEST_FOUND, questions)


def plan_form(play: UndeadPlay) -> Form:
    conquest = play.state.conquest
    question = Question("What has it all been for?", length=NOTE_LENGTH, answer=conquest.dark_plan)
    return Form("The dark plan", actions.CONQUEST_DO, [question], f"{conquest.step},plan")


def atmosphere_form(play: UndeadPlay) -> Form:
    questions = [
        Question(
            f"{domain.title()}: {asked.question}",
            asked.further,
            NOTE_LENGTH,
            required=False,
            answer=domains.atmosphere(play, domain),
        )
        for domain, asked in BOOK.atmosphere.items()
    ]
    args = f"{play.state.conquest.step},atmosphere"
    return Form("The domains' atmosphere", actions.CONQUEST_DO, questions, args)


def discovery_form(play: UndeadPlay) -> Form:
    question = Question("What do they go looking for?", "A memory, a tomb, a name…", NOTE_LENGTH)
    args = f"{play.state.conquest.step},discover"
    return Form("A discovery raid", actions.CONQUEST_DO, [question], args)


def reword_form(defense_id: str) -> Form:
    question = Question("What is it really?", length=NAME_LENGTH)
    return Form("A secret defense", actions.CONQUEST_DEFENSE, [question], f"{defense_id},reword")


def planner(play: UndeadPlay, domain: Domain, target: Domain) -> Card:
    conquest = play.state.conquest
    options = [
        Option(label=plan.title() + manner, value=plan + flag, note=summary)
        for manner, flag in [("", ""), (", as zombies", " zombies")]
        for plan, summary in BOOK.plans.items()
    ]
    args = f"{conquest.step},launch,{domain},{target}"
    others = [
        button(conquest.step, f"Hit {front.faction}", "raid", domain, other, opens=True)
        for other, front in conquest.fronts.items()
        if other != target
    ]
    return Card(
        title=f"A {domain.title()} raid",
        lines=[f"Against {escape(conquest.front(target).faction)}. Picking a plan launches it."],
        rows=[
            Menu(placeholder="The plan…", action=actions.CONQUEST_DO, args=args, options=options),
            others,
        ],
        tone=Tone.SECRET,
    )


def raid_desk(event: Desk) -> Card:
    step = event.step
    options = [
        Option(label=d.name, value=d.id, note=dotted(d.faction, "secret" if d.secret else None))
        for d in event.obstacles
    ]
    tides = [button(step, f"{d.title()} threat beaten", "free", d) for d in event.threatened]
    tides += [button(step, f"Dominate {d.title()}", "dominate", d) for d in event.cleared]
    drawers = {
        ("Compel…", "compel"): event.can_compel,
        ("Adventurers…", "adventurers"): True,
        ("End a mark…", "marks"): event.has_marks,
    }
    tools = [
        reusable_button(label, actions.CONQUEST_OPEN, step, name, keep=True)
        for (label, name), shown in drawers.items()
        if shown
    ]
    won = [button(step, "They won", "end", "won")] if event.can_win else []
    rows: Rows = [
        *reusable_menu("They confront…", actions.CONQUEST_DO, options, step, "confront"),
        *power_menu(step, event.powers, "grant"),
        tides,
        [*tools, reusable_button("Clocks…", actions.CLOCKS, "list", keep=True)],
        [*won, button(step, "They lost", "end", "lost")],
    ]
    lines = ["Mark defenses and threats as they are met. Confronting a secret one reveals it."]
    lines += ["Dominate each domain once it is clear. Victory takes all three."] * event.final
    return Card(title="Running the raid", lines=lines, rows=[*filter(None, rows)], tone=Tone.SECRET)


def mark_list(play: UndeadPlay) -> Card:
    notes = {key: marks.UNTIL[mark.lasts] for key, (_, mark) in marks.endable(play, None).items()}
    if not notes:
        raise Refusal("No mark is left to end. /conquest board shows what is in play.")
    args = f"{play.state.conquest.step},unmark"
    return pickers.ask("Which mark ends?", actions.CONQUEST_DO, args, notes).but(tone=Tone.SECRET)


def secret_defenses(play: UndeadPlay) -> dict[str, Card]:
    fronts = play.state.conquest.fronts.values()
    return {d.id: _secret(front, d) for front in fronts for d in front.defenses if d.secret}


def _secret(front: Front, defense: Defense) -> Card:
    row = [
        Button(label=how.title(), action=actions.CONQUEST_DEFENSE, args=f"{defense.id},{how}")
        for how in ("reveal", "reword", "remove")
    ]
    return Card(
        title=escape(defense.name), status=escape(front.faction), rows=[row], tone=Tone.SECRET
    )
