"""A hero's coming and going, in a game with no GM."""

from bot.ui.cards import Card, Menu, Option, Pings, Rows, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import dotted, escape
from cogs.games.superdead.common import actions
from cogs.kit.boards import reusable_button, reusable_menu
from rules.core.parsing import NAME_LENGTH
from rules.games.superdead.director import joining
from rules.games.superdead.director.acts import attempts
from rules.games.superdead.director.acts.fevers import FeverEnded
from rules.games.superdead.model.sheet import MAX_USES
from rules.games.superdead.model.state import Hero


def joined(event: joining.Joined) -> Card:
    hero, sheet = event.hero, event.hero.sheet
    powers = (
        f"**{escape(each.name)} {each.rank:+}** ({', '.join(event.uses[each.name]) or 'see /play'})"
        for each in sheet.powers
    )
    lines = [
        dotted(*(f"{name.title()} **{score}**" for name, score in sheet.scores.items())),
        f"⚡ {dotted(*powers) or 'No powers, only nerve'}",
        f"🎒 {escape(', '.join(item.name for item in sheet.gear)) or 'Nothing'}",
        escape(dotted(sheet.background, ", ".join(sheet.flaws))),
    ]
    buttons = [
        reusable_button("Reroll", actions.STORY_REROLL, hero.id),
        reusable_button("Rename", actions.STORY_ASK_NAME, hero.id),
    ]
    return Card(
        title=f"{escape(hero.name)} is here",
        lines=[f"Played by <@{hero.owner_id}>", *filter(None, lines)],
        tone=Tone.GOOD,
        rows=[buttons] if event.untried else [],
    )


def name_form(hero: Hero) -> Form:
    question = Question("Your hero's name", length=NAME_LENGTH, answer=hero.name)
    return Form("Rename", actions.STORY_RENAME, [question], hero.id)


def fallen(event: joining.Fallen) -> Card:
    return Card(
        lines=[f"<@{event.member_id}>, there is time for last words. Then the story needs you."],
        rows=ways_back(event, words=True),
        pings=Pings(members=[event.member_id]),
    )


def ways_back(event: joining.Fallen, *, words: bool) -> Rows:
    speak = reusable_button("Last words…", actions.STORY_ASK_WORDS, event.hero_id, keep=True)
    new = reusable_button("New hero", actions.STORY_JOIN, event.hero_id, style="primary", keep=True)
    rescued = [Option(label=name, value=mark) for mark, name in event.survivors.items()]
    return [
        [*[speak] * words, new],
        *reusable_menu(
            "Or play someone you rescued…", actions.STORY_STEP_UP, rescued, event.hero_id
        ),
    ]


def words_form(hero: Hero) -> Form:
    question = Question("Last words", length=joining.LAST_WORDS_LENGTH, paragraph=True)
    return Form(hero.name, actions.STORY_WORDS, [question], hero.id)


def last_words(event: joining.LastWords) -> Card:
    return Card(
        title=f"{escape(event.name)}'s last words",
        lines=[f"“{escape(event.words)}”"],
        tone=Tone.SPENT,
    )


def fever_ended(event: FeverEnded) -> Card:
    return Card(
        title=f"How {escape(event.name)} feels",
        lines=["You wait for what comes after the cold. It is hunger, for toast. You will live."],
        tone=Tone.GOOD,
    )


def use_menus(hero: Hero) -> Rows:
    """One for the first written-in power that has yet to pick its uses."""
    unpicked = [at for at, each in enumerate(hero.sheet.powers) if not attempts.uses(each)]
    return [
        Menu(
            placeholder=f"Pick two things that {hero.sheet.powers[at].name} can do",
            action=actions.STORY_USES,
            options=[Option(label=use.title(), value=use) for use in attempts.USES],
            picks=(1, MAX_USES),
            args=hero.sheet.powers[at].name,
        )
        for at in unpicked[:1]
    ]


def uses_picked(event: joining.UsesPicked) -> Card:
    return Card(
        lines=[f"**{escape(event.power)}** can now {' and '.join(event.uses)}."], tone=Tone.GOOD
    )
