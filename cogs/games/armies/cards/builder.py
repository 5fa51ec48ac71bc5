"""The survivor builder: one choice, and two forms."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import escape
from cogs.games.armies.cards import actions
from rules.core.parsing import NAME_LENGTH, NOTE_LENGTH
from rules.core.shares import evenly
from rules.games.armies.heroes import creation
from rules.games.armies.model.book import BOOK, METERS, PASSIONS, STATS, PowerLevel
from rules.games.armies.model.state import Survivor

_NAME = Question("Name", length=NAME_LENGTH)
_OBSESSION = Question("Your obsession, and its skill", "Finding my family, Notice", 200)
_PASSIONS = {
    "fear": "Fear: what terrifies you?",
    "rage": "Rage: what makes you furious?",
    "noble": "Noble: what brings out your best?",
}

PAPER_FORM = Form(
    "A survivor from paper",
    actions.PAPER,
    [
        _NAME,
        Question("Body, Speed, Mind, Soul", "60 55 55 50"),
        Question("Skills", "Struggle 40, Lockpicking (Speed) 30", 1200, paragraph=True),
        _OBSESSION,
        Question("Fear; Rage; Noble", "The dark; Bullies; Keeping my word", 3 * NOTE_LENGTH),
    ],
)


def begun(event: creation.Begun) -> Card:
    stats = f"{creation.LOWEST_STAT} to {creation.HIGHEST_STAT} each"
    return Card(
        title="A new survivor",
        lines=[
            (
                f"You share **{event.level.stats}** points among Body, Speed, Mind and Soul, "
                f"{stats}, and name three passions. Skills come after."
            ),
            "**Which kind of stress is your worst fear?**",
        ],
        rows=[[Button(label=m.title(), action=actions.ASK_STATS, args=m) for m in METERS]],
        why=["survivor"],
    )


def stats_form(level: PowerLevel, meter: str) -> Form:
    even = " ".join(map(str, evenly(level.stats, len(STATS))))
    stats = Question(f"Body, Speed, Mind, Soul: {level.stats} in all", answer=even)
    passions = [Question(_PASSIONS[p], BOOK.colour[p][0], NOTE_LENGTH) for p in PASSIONS]
    return Form("A new survivor", actions.MAKE, [_NAME, stats, *passions], meter)


def skills_form(level: PowerLevel, survivor: Survivor) -> Form:
    sheet = survivor.sheet
    lists = [
        Question(
            f"{stat.title()} skills: add {sheet.stat(stat)} points",
            length=600,
            answer="\n".join(f"{s.name} {s.rating}" for s in sheet.skills if s.stat == stat)
            + "".join(f"\n{n} 0" for n, s in BOOK.usual_skills.items() if s == stat),
            paragraph=True,
        )
        for stat in STATS
    ]
    title = f"Skills: {level.extra} extra, none over {level.cap}"
    return Form(title, actions.FINISH, [*lists, _OBSESSION], survivor.id)


def skills_button(survivor_id: str) -> Button:
    return Button(
        label="Choose skills", action=actions.ASK_SKILLS, args=survivor_id, style="primary"
    )


def made(event: creation.Made) -> Card:
    if event.finished:
        return Card(
            title=f"{escape(event.name)} is ready",
            lines=[
                (
                    "`/character set name:weapon` arms them, and `/armies feel` says what they "
                    "think of the others."
                )
            ],
            tone=Tone.GOOD,
        )
    return Card(
        title=f"{escape(event.name)} needs skills",
        lines=[
            (
                "Each stat buys that many points of its own skills. Raise the numbers in the form, "
                "and add a line for any skill that you invent."
            )
        ],
        rows=[[skills_button(event.survivor_id)]],
        why=["survivor"],
    )
