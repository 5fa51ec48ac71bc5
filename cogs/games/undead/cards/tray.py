"""The roll tray: a private card of menus, with all that a roll's command can say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.ui.cards import MAX_OPTIONS, Button, Card, Menu, Option, Rows
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions, offers
from cogs.games.undead.cards.pickers import USES_OF_ACTIONS, emerge
from cogs.games.undead.cards.tray_picks import CRAFTS, NONE, TO_THE_RESCUE, Tray, tag
from cogs.kit.boards import reusable_button
from rules.campaigns import characters
from rules.campaigns.whereabouts import EVERYONE
from rules.games.undead.heroes import allowed, death
from rules.games.undead.model import book
from rules.games.undead.model.sheet import MAX_STRESS
from rules.games.undead.model.state import MAX_BONUS, Awakened, UndeadPlay
from rules.games.undead.rolls import crafts, resisting, rolls, teamwork, throws
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import clocks

_MORE = "m"
_SECOND_PAGE = (_MORE, "w", "h", "c", "b")
_BODY_BUTTONS = 2
_VERBS = {"spell": "casts", "concoction": "brews", "knell": "acts once more", "join": "joins in"}
_CRAFTING = {"spell": "Cast", "concoction": "Brew"}
_POSITIONS = {
    "dominant": "Little can go wrong",
    "dire": "Consequences are worse",
    "deadly": "Anything short of a success destroys you",
}


def tray_card(play: UndeadPlay, tray: Tray, part: str = "") -> Card:
    """`part` is the menu that was last used, whose page stays open."""
    who = characters.acting_id(play, tray.character_id)
    if tray.kind in ("action", "join") and who.sheet.zombie and not who.sheet.zombie.best:
        return emerge(play, who)
    passed = _passed(play, who, tray) if part == TO_THE_RESCUE else None
    tray = _as_things_stand(play, who, tray) if tray.resists else tray
    if reason := allowed.why_not(who, _step(who, tray)) or passed:
        return offers.instead(play, who, reason)
    return _Drawing(play, who, tray, tray.attempt(play, who)).card(more=part in _SECOND_PAGE)


def _step(who: Awakened, tray: Tray) -> book.Step:
    if tray.resists:
        return "resist death" if tray.other in ("", tag(who.name)) else "shield"
    return "knell" if tray.kind == "knell" else "act"


def _passed(play: UndeadPlay, who: Awakened, tray: Tray) -> str | None:
    """An old card's Resist for… would cost its presser stress, and save nobody."""
    named = (e for e in resisting.wards(play, who) if tray.resists and tag(e.name) == tray.other)
    safe = [each for each in named if not (each.sheet.stumble or each.sheet.imperilled)]
    return f"{safe[0].name} has answered that consequence already." if safe else None


def _as_things_stand(play: UndeadPlay, who: Awakened, tray: Tray) -> Tray:
    """Their own last bad roll says whether it is death that they resist, and with which host."""
    sheet, wards = who.sheet, resisting.wards(play, who)
    if tray.other == tag(EVERYONE) and (sheet.imperilled or not wards):
        tray = replace(tray, other="")
    if not (tray.other or allowed.may(who, "resist death")) and allowed.may(who, "shield"):
        tray = replace(tray, other=tag(wards[0].name)) if wards else tray
    if tray.other not in ("", tag(who.name)):
        return tray
    host = death.host_at_risk(sheet)
    body = tray.body or (sheet.packs.index(host) + 1 if host else 0)
    return replace(tray, kind="death" if sheet.imperilled else tray.kind, body=body)


@dataclass(frozen=True)
class _Drawing:
    play: UndeadPlay
    who: Awakened
    tray: Tray
    attempt: Attempt

    def card(self, *, more: bool) -> Card:
        tray = self.tray
        objection = self._objection(tray.kind) if tray.action else None
        buttons = self._throws() if tray.action and not objection else []
        buttons += [self._turn("Back", tray)] if more else self._switches()
        menus = self._extras() if more else self._essentials()
        return Card(
            title=escape(self._title()),
            lines=[*filter(None, [self._stakes(), escape(self._added())])],
            status=f"⚠️ {escape(objection)}" if objection else "",
            rows=[*menus, buttons],
        )

    @property
    def _shambles(self) -> bool:
        return throws.shambles(self.who, self.attempt)

    def _title(self) -> str:
        who, attempt = self.who, self.attempt
        pack = throws.body(who, attempt.pack)
        name = f"{who.name}'s zombie" if self._shambles else pack.name if pack else who.name
        if not self.tray.resists:
            return f"{name} {_VERBS.get(self.tray.kind, 'acts')}"
        deadly = " death" if resisting.is_deadly(self.play, who, attempt) else ""
        whom = f" for {attempt.ally}" if attempt.ally not in (None, who.name) else ""
        return f"{name} resists{deadly}{whom}"

    def _stakes(self) -> str:
        sheet = self.who.sheet
        if self._shambles:
            return "A failure destroys it."
        offered = throws.on_offer(self.play, self.who, self.attempt) if self.tray.action else []
        given = [
            f"{each.name} +{each.dice}d{', with no resisting' * each.reckless}"
            for each in offered
            if each.always and each.dice
        ]
        return dotted(f"Stress {sheet.stress}/{MAX_STRESS}", f"Essence {sheet.essence}", *given)

    def _added(self) -> str:
        """What the second page holds, which the first would otherwise hide."""
        attempt = self.attempt
        return dotted(
            attempt.helper and f"Assist: {attempt.helper}",
            attempt.clock and f"Clock: {attempt.clock}",
            f"Modifier {attempt.bonus:+}d" if attempt.bonus else None,
        )

    def _objection(self, kind: str) -> str | None:
        who, attempt = self.who, self.attempt

        def check(play: UndeadPlay) -> None:
            if kind == "join":
                teamwork.check(play, who, attempt, teamwork.ROLLS.by_id(play, self.tray.task))
            elif kind == "team":
                teamwork.check(play, who, attempt, None)
            else:
                rolls.check(play, who, attempt)

        return allowed.objection(self.play, check)

    def _throws(self) -> list[Button]:
        tray = self.tray
        roll = Button(label="Roll", action=actions.THROW, args=tray.packed(), style="primary")
        if tray.kind != "action" or self._objection("team"):
            return [roll]
        # With one prompt between them, only one of the two can be pressed.
        args = replace(tray, kind="team").packed()
        return [
            roll,
            Button(label="Lead a team", action=roll.action, args=args, prompt=roll.prompt),
        ]

    def _switches(self) -> list[Button]:
        who, tray = self.who, self.tray
        others = [(body, name) for body, name, chosen in self._bodies() if not chosen]
        switches = [self._turn("More…", tray, _MORE)]
        if len(others) <= _BODY_BUTTONS:
            switches += [self._turn(f"As {name}", tray.by(body)) for body, name in others]
        covered = resisting.covered(self.play, who, self.attempt.ally) if tray.resists else []
        if covered and not any(each.sheet.imperilled for each in covered):
            deadly = tray.kind == "death"
            label, kind = ("It isn't deadly", "resist") if deadly else ("It is deadly", "death")
            other = tray.other or tag(who.name)
            switches.append(self._turn(label, replace(tray, kind=kind, other=other)))
        return switches

    def _bodies(self) -> list[tuple[int, str, bool]]:
        """Who could roll it: each one's number, name, and whether they are the one now."""
        who, sheet = self.who, self.who.sheet
        if sheet.zombie or not (self.tray.acts or sheet.hive):
            return []
        now = throws.body(who, self.attempt.pack)
        packs = [(n, p.name, p is now) for n, p in enumerate(sheet.packs, 1) if p in sheet.able]
        return packs if sheet.hive else [(0, who.name, now is None), *packs]

    def _essentials(self) -> Rows:
        tray, zombie = self.tray, self.who.sheet.zombie
        rows = [] if tray.kind == "join" else self._menu("a", "Which action?", self._actions())
        if tray.resists:
            rows += self._menu("f", "For whom?", self._wards())
        if tray.acts:
            usual = f"{zombie.position if zombie else 'default'} position".capitalize()
            rows += self._menu("p", usual, _scale(book.POSITIONS, "position", tray.position))
        if tray.acts and not zombie:
            rows += self._menu("e", "Default effect", _scale(book.EFFECTS, "effect", tray.effect))
        toggles = [
            Option(label=name, value=name, note=_note(name), chosen=name in self.attempt.using)
            for name in (throws.toggles(self.play, self.who, self.attempt) if tray.action else [])
        ]
        return rows + self._menu("t", "Essence, a bargain, abilities…", toggles, several=True)

    def _extras(self) -> Rows:
        play, tray = self.play, self.tray
        bodies = [Option(label=n, value=str(b), chosen=now) for b, n, now in self._bodies()]
        rows = self._menu("w", "Who rolls?", bodies if bodies[1:] else [])
        if tray.acts and not self._shambles:
            helpers = [each.name for each in rolls.helpers(play, self.who)]
            running = [each.name for each in clocks.tickable(play)]
            rows += self._menu("h", "Ask for an assist…", _named("No assist", helpers, tray.other))
            rows += self._menu("c", "Work on a clock…", _named("No clock", running, tray.task))
        bonuses = [
            Option(label=f"{n:+}d" if n else "No modifier", value=str(n), chosen=n == tray.bonus)
            for n in range(-MAX_BONUS, MAX_BONUS + 1)
        ]
        return rows + self._menu("b", "Dice to add or take off…", bonuses)

    def _actions(self) -> list[Option]:
        play, who, tray, attempt = self.play, self.who, self.tray, self.attempt
        pack, stumble = throws.body(who, attempt.pack), who.sheet.stumble
        own = tray.resists and who in resisting.covered(play, who, attempt.ally)
        shock = [] if self._shambles or (pack and not who.sheet.hive) else who.sheet.shock

        def dice(action: book.Action) -> int:
            return throws.rating(who, replace(attempt, action=action))

        def shocked(action: book.Action) -> str | None:
            return "shocked: -1d" if book.ATTRIBUTE_OF[action] in shock else None

        plain = [
            Option(
                label=f"{action.title()} {dice(action)}d",
                value=action,
                note=dotted(USES_OF_ACTIONS[action], shocked(action)),
                chosen=action == tray.action and tray.kind not in CRAFTS,
            )
            for action in book.ACTIONS
            if not (own and stumble and action == stumble.action)
        ]
        crafted = [
            Option(
                label=f"{_CRAFTING[kind]} a tier {tier} {kind}",
                value=f"{kind} {tier}",
                note=dotted(f"{max(0, dice(action) + 1 - tier)}d", shocked(action)),
                chosen=(kind, tier) == (tray.kind, tray.tier),
            )
            for kind, action in CRAFTS.items()
            for tier in (crafts.tiers(play, who, kind, pack) if tray.acts else [])
        ]
        return plain + crafted

    def _wards(self) -> list[Option]:
        who, chosen = self.who, self.tray.other or tag(self.who.name)
        wards = resisting.wards(self.play, who) if allowed.may(who, "shield") else []
        names = {who.name: "For myself"} if allowed.may(who, "resist death") else {}
        names |= {EVERYONE: "For everyone here"} | {each.name: f"For {each.name}" for each in wards}
        options = [Option(label=s, value=tag(n), chosen=tag(n) == chosen) for n, s in names.items()]
        return options if wards else []

    def _menu(
        self, part: str, placeholder: str, options: list[Option], *, several: bool = False
    ) -> Rows:
        menu = Menu(
            placeholder=placeholder,
            action=actions.TRAY,
            args=f"{part};{self.tray.packed()}",
            options=options[:MAX_OPTIONS],
            picks=(0, MAX_OPTIONS) if several else (1, 1),
            prompt="",
        )
        return [menu] if options else []

    @staticmethod
    def _turn(label: str, tray: Tray, part: str = "") -> Button:
        return reusable_button(label, actions.TRAY, f"{part};{tray.packed()}")


def _scale(values: Sequence[str], noun: str, chosen: str | None) -> list[Option]:
    return [
        Option(label=f"{v.title()} {noun}", value=v, note=_POSITIONS.get(v, ""), chosen=v == chosen)
        for v in values
    ]


def _named(neither: str, names: Sequence[str], chosen: str) -> list[Option]:
    options = [Option(label=name, value=tag(name), chosen=tag(name) == chosen) for name in names]
    return [Option(label=neither, value=NONE), *options] if chosen else options


def _note(name: str) -> str:
    twist = book.TWISTS[name]
    return dotted(
        f"+{twist.dice}d" if twist.dice else None,
        f"{twist.stress} stress" if twist.stress else None,
        f"{twist.essence} essence" if twist.essence else None,
        twist.hint
        or (None if twist.ability == "Basics" else book.ABILITIES[twist.ability].summary),
    )
