"""The hero builder: one private card that shows the draft and one step's menus."""

from collections.abc import Iterable, Sequence

from bot.ui.cards import PLAY_BUTTON, Button, Card, Menu, Option, Rows, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import dotted, escape
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.sheets import listed, power_line, sheet_lines
from rules.core.parsing import NAME_LENGTH, NOTE_LENGTH
from rules.games.superdead.heroes import creation, creation_steps
from rules.games.superdead.heroes.creation_steps import STARTING_GEAR, STARTING_ITEMS, STEPS
from rules.games.superdead.heroes.editing import DRAWBACKS
from rules.games.superdead.model.book import ATTACKS, ATTRIBUTES, BOOK
from rules.games.superdead.model.state import Draft

_ADVICE = {
    "attributes": "Put your four rolls where you want them. Higher is better.",
    "powers": "Pick how to split your ranks, then the powers.",
    "attacks": "How each power harms. Zombies fall to 2 precise, 10 blunt or 15 elemental damage.",
    "drawbacks": "Optional. A minor one adds 1 to its power and a major one 2, if the GM agrees.",
    "background": "Who were you before?",
    "flaws": "Pick two. Giving in to one sheds stress.",
    "relief": "How do you unwind?",
    "gear": f"Up to {STARTING_ITEMS} things. The GM adds skills and anything rarer.",
    "bonds": "One with another hero, and one with someone else in the story.",
}
_NO_POWERS = "This step needs powers. Go back and pick them, or go on and have them rolled."

NAME_FORM = Form("Name your hero", actions.HERO_FINISH, [Question("Name", length=NAME_LENGTH)])
PAPER_FORM = Form(
    "A hero from paper",
    actions.HERO_PAPER,
    [
        Question("Name", length=NAME_LENGTH),
        Question("Athletics Intelligence Personality Courage", "5 5 4 6", 30),
        Question("Powers", "Lightning +3, Blink +1", 1000),
        Question("Flaws", "Reckless, Stubborn", 500, required=False),
        Question("Background, and how they unwind", "Law, Play Games", 300, required=False),
    ],
)


def scores_rolled(event: creation.ScoresRolled) -> Card:
    scores = ", ".join(f"**{score}**" for score in event.scores)
    return Card(title="Scores for a new hero", lines=[f"<@{event.member_id}> rolls {scores}."])


def drafted(event: creation.Drafted) -> Card:
    draft, step = event.draft, list(STEPS)[event.draft.step]
    scores = [f"{name.title()} **{n}**" for name, n in zip(ATTRIBUTES, draft.scores, strict=True)]
    details = {
        "Background": [draft.background],
        "Flaws": draft.flaws,
        "Relief": [draft.relief],
        "Gear": draft.gear,
    }
    lines = [
        dotted(*scores[:2]),
        dotted(*scores[2:]),
        *(
            dotted(f"⚡ {power_line(power)}", power.attack)
            for power in creation_steps.chosen_powers(draft)
        ),
        *(f"**{name}:** {listed(items)}" for name, items in details.items() if any(items)),
        *(f"**Bond, {escape(bond.name)}:** {escape(bond.story)}" for bond in draft.bonds),
    ]
    powerless = step in ("attacks", "drawbacks") and not creation_steps.chosen_powers(draft)
    return Card(
        title=f"New hero, {draft.step + 1} of {len(STEPS)}: {step}",
        lines=[f"*{_NO_POWERS if powerless else _ADVICE[step]}*", "", *lines],
        status="Your draft is saved. `/character create` reopens it.",
        rows=[*_menus(draft, step), _buttons(draft, step)],
    )


def starting_over(draft: Draft) -> Card:
    return Card(
        title="Start this hero over?",
        lines=["All that you have picked goes. Your four rolls stay."],
        tone=Tone.WARNING,
        rows=[
            [
                Button(
                    label="Keep my hero",
                    action=actions.HERO_STEP,
                    args=str(draft.step),
                    style="primary",
                ),
                Button(label="Start over", action=actions.HERO_WIPE, style="danger"),
            ]
        ],
    )


def step_form(draft: Draft, step: str) -> Form:
    def name(label: str, answer: str = "", *, required: bool = True) -> Question:
        return Question(label, length=NAME_LENGTH, answer=answer, required=required)

    def note(label: str, answer: str = "", *, required: bool = True) -> Question:
        return Question(label, length=NOTE_LENGTH, answer=answer, required=required)

    bonds = [*draft.bonds, None, None][:2]
    questions = {
        "powers": [
            name(f"Power at +{rank}", power.name if power else "")
            for rank, power in zip(draft.ranks, draft.powers, strict=True)
        ],
        "drawbacks": [
            Question(
                power.name,
                "Glows in the dark +1",
                NAME_LENGTH + len(" +1"),
                required=False,
                answer=str(power.drawback or ""),
            )
            for power in creation_steps.chosen_powers(draft)
        ],
        "background": [note("Background", draft.background)],
        "flaws": [
            name(f"Flaw {n + 1}", [*draft.flaws, "", ""][n]) for n in range(creation_steps.FLAWS)
        ],
        "relief": [note("How you unwind", draft.relief)],
        "gear": [Question("Gear", "Crowbar, Rope", 400, answer=", ".join(draft.gear))],
        "bonds": [
            question
            for number, bond in enumerate(bonds, 1)
            for question in (
                name(f"Bond {number}: with whom?", bond.name if bond else "", required=number == 1),
                note(f"Bond {number}: why?", bond.story if bond else "", required=False),
            )
        ],
    }[step]
    return Form(f"Write in: {step}", actions.HERO_WRITE, questions, step)


def made(event: creation.Made) -> Card:
    return Card(
        title=f"{escape(event.name)} is ready",
        lines=["**Play** has all that they can do."],
        tone=Tone.GOOD,
        rows=[[PLAY_BUTTON]],
    )


def presented(event: creation.Presented) -> Card:
    buttons = [
        Button(
            label="Skills and gear",
            action=actions.HERO_ASK_GIFT,
            args=event.hero.id,
            keeps_card=True,
        ),
        Button(label="Roll bonds", action=actions.BOND_PROMPTS, keeps_card=True),
    ]
    return Card(
        title=f"New hero: {escape(event.hero.name)}",
        lines=sheet_lines(event.hero.sheet),
        tone=Tone.SECRET,
        rows=[buttons],
    )


def gift_form(hero_id: str, name: str) -> Form:
    questions = [
        Question("Skills", "first aid, shooting", 200, required=False),
        Question("Gear", "Handgun, First Aid Kit", 1000, required=False),
    ]
    return Form(f"For {name}", actions.HERO_GIFT, questions, hero_id)


def equipped(event: creation.Equipped) -> Card:
    gifts = {"Skills": event.skills, "Gear": event.gear}
    return Card(
        title=f"The GM equips {escape(event.name)}",
        lines=[f"**{name}:** {listed(items)}" for name, items in gifts.items() if items],
    )


def _menus(draft: Draft, step: str) -> Rows:
    def menu(
        slot: int, label: str, values: Iterable[str], chosen: Sequence[str], most: int = 1
    ) -> Menu:
        options = [
            Option(
                label=value if most > 1 else f"{label}: {value}",
                value=value,
                chosen=value in chosen,
            )
            for value in values
        ]
        return Menu(
            placeholder=f"{label}…",
            action=actions.HERO_PICK,
            args=f"{step},{slot}",
            options=options,
            picks=(0, most) if most > 1 else (1, 1),
        )

    powers = list(enumerate(creation_steps.chosen_powers(draft)))
    rolled = [str(score) for score in sorted(set(draft.rolled), reverse=True)]
    match step:
        case "attributes":
            pairs = enumerate(zip(ATTRIBUTES, draft.scores, strict=True))
            return [menu(slot, name.title(), rolled, [str(score)]) for slot, (name, score) in pairs]
        case "powers":
            slots = enumerate(zip(draft.ranks, draft.powers, strict=True))
            return [
                menu(
                    creation_steps.Powers.PACKAGE,
                    "Ranks",
                    creation_steps.PACKAGES,
                    [creation_steps.package_name(draft.ranks)],
                ),
                *(
                    menu(n, f"Power +{rank}", BOOK.powers, [p.name] if p else [])
                    for n, (rank, p) in slots
                ),
            ]
        case "attacks":
            return [menu(slot, power.name, ATTACKS, [power.attack]) for slot, power in powers]
        case "drawbacks":
            return [
                menu(slot, p.name, ["none", *DRAWBACKS], [str(p.drawback or "none")])
                for slot, p in powers
            ]
        case "gear":
            shelves = enumerate(STARTING_GEAR.items())
            return [
                menu(n, name.title(), items, draft.gear, STARTING_ITEMS)
                for n, (name, items) in shelves
            ]
    single = {
        "background": menu(0, "Background", BOOK.backgrounds, [draft.background]),
        "flaws": menu(0, "Two flaws", BOOK.flaws, draft.flaws, creation_steps.FLAWS),
        "relief": menu(0, "Relief", BOOK.reliefs, [draft.relief]),
    }
    return [single[step]] if step in single else []


def _buttons(draft: Draft, step: str) -> list[Button]:
    first, last = draft.step == 0, draft.step == len(STEPS) - 1
    writable = (
        bool(step_form(draft, step).questions) if step not in ("attributes", "attacks") else False
    )
    buttons = [
        (not first, Button(label="Back", action=actions.HERO_STEP, args=str(draft.step - 1))),
        (
            not last,
            Button(
                label="Next", action=actions.HERO_STEP, args=str(draft.step + 1), style="primary"
            ),
        ),
        (True, Button(label="Roll for me", action=actions.HERO_ROLL, args=step)),
        (writable, Button(label="Write in", action=actions.HERO_ASK, args=step)),
        (
            not last,
            Button(
                label="Roll everything" if first else "Roll the rest", action=actions.HERO_ASK_NAME
            ),
        ),
        (last, Button(label="Finish", action=actions.HERO_ASK_NAME, style="primary")),
        (first, Button(label="Type one in", action=actions.HERO_ASK_PAPER)),
        (first or last, Button(label="Start over", action=actions.HERO_RESTART)),
    ]
    return [button for applies, button in buttons if applies]
