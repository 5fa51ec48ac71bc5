"""The GM's side of the conquest: set-up, running a raid, and what only they may see."""

from bot.ui.cards import Button, Card, Menu, Option, Rows, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions
from cogs.games.undead.cards.board import button, power_menu
from cogs.kit.boards import reusable_menu
from rules.core.events import Event
from rules.core.parsing import NAME_LENGTH, NOTE_LENGTH, fingerprint
from rules.games.undead.heroes import adventurers
from rules.games.undead.model.book import BOOK, DOMAINS, Domain
from rules.games.undead.model.state import Defense, Front, UndeadPlay
from rules.games.undead.world import board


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


def reword_form(defense_id: str) -> Form:
    question = Question("What is it really?", length=NAME_LENGTH)
    return Form("A secret defense", actions.CONQUEST_DEFENSE, [question], f"{defense_id},reword")


def planner(play: UndeadPlay, domain: Domain) -> Card:
    options = [
        Option(label=plan.title() + manner, value=plan + flag, note=summary)
        for manner, flag in [("", ""), (", as zombies", " zombies")]
        for plan, summary in BOOK.plans.items()
    ]
    args = f"{play.state.conquest.step},launch,{domain}"
    return Card(
        title=f"A {domain.title()} raid",
        lines=["Picking a plan launches it. `/conquest raid` can aim at another faction."],
        rows=[
            Menu(placeholder="The plan…", action=actions.CONQUEST_DO, args=args, options=options)
        ],
        tone=Tone.SECRET,
    )


def raid_desk(play: UndeadPlay) -> Card:
    conquest = play.state.conquest
    step, fronts = conquest.step, conquest.fronts
    targets = [conquest.front(conquest.raid.target)] if conquest.raid else fronts.values()
    options = [
        Option(label=d.name, value=d.id, note=dotted(front.faction, "secret" if d.secret else None))
        for front in targets
        for d in front.defenses
        if not (d.confronted and conquest.raid)
    ]
    standing = [d for d, front in fronts.items() if not (front.dominated or conquest.raid)]
    rows: Rows = [
        *reusable_menu("They confront…", actions.CONQUEST_DO, options, step, "confront"),
        *power_menu(step, board.powers(play)),
        [button(step, f"{d.title()} threat beaten", "free", d) for d in fronts if fronts[d].threat],
        [button(step, f"Dominate {d.title()}", "dominate", d) for d in standing],
    ]
    for row in rows:
        for control in row if isinstance(row, list) else [row]:
            control.keeps_card = True
    ending = [button(step, "They won", "end", "won"), button(step, "They lost", "end", "lost")]
    return Card(
        title="Running the raid",
        lines=["Mark defenses and threats as they are met. Confronting a secret one reveals it."],
        rows=[*filter(None, rows), ending],
        tone=Tone.SECRET,
    )


def secret_defenses(play: UndeadPlay) -> dict[str, Card]:
    fronts = play.state.conquest.fronts.values()
    return {d.id: _secret(front, d) for front in fronts for d in front.defenses if d.secret}


def heroes(play: UndeadPlay) -> dict[str, Event]:
    names = adventurers.ROSTER.names(play)
    return {fingerprint(name): adventurers.ROSTER.show(play, name) for name in names}


def adventurer_shown(event: adventurers.AdventurerShown) -> Card:
    hero = event.adventurer
    return Card(
        title=escape(hero.name) + (" is forgotten" if event.removed else ""),
        lines=[*filter(None, [escape(hero.trait)]), *(f"• {escape(move)}" for move in hero.moves)],
        status=dotted(f"Tier {hero.tier}", f"{hero.slashes}/{2 * hero.hearts} slashes"),
        tone=Tone.SECRET,
    )


def _secret(front: Front, defense: Defense) -> Card:
    row = [
        Button(label=how.title(), action=actions.CONQUEST_DEFENSE, args=f"{defense.id},{how}")
        for how in ("reveal", "reword", "remove")
    ]
    return Card(
        title=escape(defense.name), status=escape(front.faction), rows=[row], tone=Tone.SECRET
    )
