"""`/play` in a game with no GM: how you feel, the choice at hand, and the organiser's tools."""

from bot.ui import shortcuts
from bot.ui.cards import Button, Card, Rows, Tone
from bot.ui.markdown import escape
from bot.ui.shortcuts import Shortcut
from cogs.games.superdead import play as moves
from cogs.games.superdead.combat.cards.zombies import symptom_felt
from cogs.games.superdead.common import actions
from cogs.games.superdead.director.cards import heroes, scenes
from cogs.games.superdead.heroes.cards.sheets import summary
from cogs.kit.boards import reusable_button
from cogs.shared.cards.play import FOR_ANYONE, LINES, X_CARD, refresh, wait_buttons
from rules.campaigns import characters
from rules.games.superdead.director import joining, pacing, view
from rules.games.superdead.director.acts import fevers, party
from rules.games.superdead.director.scenes import pages
from rules.games.superdead.model.state import Hero, SuperPlay

PLAY_NOW = reusable_button("Play now", actions.STORY_START, style="primary")
_CHOICE_ROWS = 3
_RESUME = Shortcut("Resume", "session resume", style="primary")
_PAUSE = Shortcut("Call a break", "session pause", note="Freezes every timer. No reason needed")
_MORE = [
    Shortcut("Your sheet", "character show"),
    Shortcut("Say something in character…", "say"),
    LINES,
    Shortcut(
        "Take back my last press", "gm undo", note="If it threw no die and showed nothing new"
    ),
    Shortcut("Ask the oracle…", "oracle", asks=["question", "odds"], typed=["question"]),
    *FOR_ANYONE,
]
_THE_STORYS_TO_OFFER = ("attack", "gear scavenge", "stress indulge", "zombie noise")


def for_player(play: SuperPlay) -> Card:
    hero, told = party.callers_hero(play), party.story(play)
    card = _for_a_hero(play, hero) if hero else _for_a_newcomer(play)
    paused = play.campaign.paused and not told.dozing
    seated, go_on = (
        play.actor_id in play.campaign.seated,
        told.overdue and not pacing.is_awaited(play),
    )
    last = [
        *[scenes.SKIP] * (seated and told.skippable),
        *[_RESUME.button()] * (seated and paused),
        *[reusable_button("Go on without them", actions.STORY_GO_ON, told.wait)]
        * (seated and go_on and not paused),
        X_CARD.button(),
        *[reusable_button("Organiser…", actions.STORY_ORGANISE)] * play.by_keeper,
        refresh(),
    ]
    return card.but(lines=[*["⏸️ **Paused**"] * paused, *card.lines], rows=[*card.rows, last])


def organisers_tools(play: SuperPlay) -> Card:
    tools = [
        _RESUME if play.campaign.paused else _PAUSE,
        Shortcut(
            "Settings…",
            "campaign settings",
            asks=["pace", "name", "reminder_hours"],
            typed=["name"],
        ),
        Shortcut("Export, with spoilers", "campaign export"),
        Shortcut("Delete…", "campaign delete"),
    ]
    buttons = [each.button() for each in tools]
    take_over = reusable_button("Become the GM…", actions.STORY_ASK_TAKE_OVER)
    return Card(
        title="You are the organiser",
        lines=[
            "You see no secret. An export holds them all, so the table is told if you take one."
        ],
        rows=[buttons[:2], buttons[2:], [take_over, refresh()]],
    )


def taking_over() -> Card:
    confirm = Button(label="Become the GM", action=actions.STORY_TAKE_OVER, style="danger")
    return Card(
        title="Become the GM?",
        lines=[
            "You will see every bite, arrival and hidden place, and I will stop telling the story.",
            "The table is told, and it can't be undone.",
        ],
        tone=Tone.WARNING,
        rows=[[confirm, refresh()]],
    )


def _for_a_hero(play: SuperPlay, hero: Hero) -> Card:
    felt, usual = fevers.symptom(play, hero), moves.player_moves(play, hero)
    lines = [summary(hero.sheet), *(f"🤒 {e}" for e in (symptom_felt(felt).lines if felt else []))]
    others = (each for each in play.game.waits(play) if each not in pacing.waits(play))
    mine = wait_buttons([each for each in others if hero in each.characters][:2])
    first = [*mine, *(each.button() for each in usual.buttons)]
    rows: Rows = [*([first] if first else []), *heroes.use_menus(hero)]
    status = ""
    if found := pages.at_hand(party.as_director(play)):
        shown = view.show(party.as_director(play), found[1])
        scene = scenes.scene(shown)
        lines, status = [*lines, "", f"**{scene.title}**", *scene.lines], scene.status
        needed = scenes.choice_rows(shown, _CHOICE_ROWS - min(1, len(rows)))
        rows = [*needed, *rows][:_CHOICE_ROWS]
    more = [each for each in usual.more if each.command not in _THE_STORYS_TO_OFFER]
    return Card(
        title=escape(hero.name),
        lines=lines,
        status=status,
        rows=[
            *rows,
            *shortcuts.menu("More…", [*more, *_MORE, *[_PAUSE] * (not play.campaign.paused)]),
        ],
        portrait=hero.portrait,
    )


def _for_a_newcomer(play: SuperPlay) -> Card:
    """Or for one whose hero is away, or dead."""
    line = "This game has no GM. Join, and I will roll you a hero."
    rows: Rows = [[reusable_button("Join", actions.STORY_JOIN, style="primary")]]
    theirs = [
        each for each in play.campaign.characters.values() if characters.is_theirs(play, each)
    ]
    if away := [each for each in theirs if not each.sheet.end]:
        line = f"**{escape(away[0].name)}** is away. Join brings them back."
    elif theirs:
        last, fallen = theirs[-1], joining.fallen(play, theirs[-1])
        fate = "has turned" if last.sheet.end == "turned" else "is dead"
        line = f"**{escape(last.name)} {fate}.** Take a new hero, and the story goes on."
        rows = heroes.ways_back(fallen, words=last.id in party.story(play).unsaid)
    return Card(
        title=escape(play.campaign.settings.name), lines=[*moves.setting(play), line], rows=rows
    )
