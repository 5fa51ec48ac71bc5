"""The cards for supplies: as dots to the GMs, and as words to the table."""

from bot.ui.cards import Button, ButtonAction, Card, Menu, Option, Tone, new_prompt
from bot.ui.markdown import counted, dotted, escape, pips
from cogs.shared.cards import actions
from rules.core.play import AnyPlay
from rules.core.stock import EMPTY, TRACKS, Stock, Track
from rules.supplies import scarcity
from rules.supplies.wording import WORDING


def on_screen(play: AnyPlay) -> dict[str, Card]:
    if not play.state.supplies:
        return {}
    event = scarcity.stocktake(play)
    levels = (f"{track} {stock.level}" for track, stock in event.stocks.items())
    return {"all": stocktake(event).but(status=dotted(*levels))}


def stocktake(event: scarcity.Stocktake) -> Card:
    def menu(placeholder: str, action: ButtonAction, args: str = "", but: int = -1) -> Menu:
        tracks = (track for track, stock in event.stocks.items() if stock.level != but)
        options = [Option(label=f"{t.title()} {args}".strip(), value=t) for t in tracks]
        return Menu(placeholder=placeholder, action=action, args=args, options=options)

    menus = [
        menu("Scarcer…", actions.SUPPLIES_MOVE, "+1", but=EMPTY),
        menu("More plentiful…", actions.SUPPLIES_MOVE, "-1", but=0),
        menu("Describe to the table…", actions.SUPPLIES_TELL).model_copy(
            update={"keeps_card": True}
        ),
    ]
    return Card(
        title="Scarcities",
        lines=[line for track, stock in event.stocks.items() for line in _stock(track, stock)],
        status=f"Set by what the party carries: {', '.join(event.by_the_sheets)}."
        if event.by_the_sheets
        else "",
        tone=Tone.SECRET,
        rows=[each for each in menus if each.options],
    )


def crisis(event: scarcity.Crisis) -> Card:
    return Card(
        title=f"No {event.track} left: a crisis is due",
        lines=[f"Make it hurt soon. One way: {WORDING[event.track].crisis}"],
        tone=Tone.SECRET,
    )


def prompted(event: scarcity.Prompted) -> Card:
    way = "scarcer" if event.dots > 0 else "more plentiful"
    if event.at_limit:
        line = f"The {event.track} can't get any {way}."
        return Card(title=escape(event.reason), lines=[line], tone=Tone.SECRET)
    if event.track:
        line = f"You may make {event.track} {way}, here or with `/supplies change`."
        label, args = f"{event.track.title()} {event.dots:+}", f"{event.dots},{event.track}"
        buttons = [Button(label=label, action=actions.SUPPLIES_MOVE, args=args)]
    else:
        line, once = f"Place **{counted(event.dots, 'dot')}**, a press each.", new_prompt()
        buttons = [
            Button(
                label=t.title(),
                action=actions.SUPPLIES_PLACE,
                args=f"{event.dots},{t}",
                prompt=once,
            )
            for t in TRACKS
        ]
    return Card(title=escape(event.reason), lines=[line], tone=Tone.SECRET, rows=[buttons])


def inspected(event: scarcity.Inspected) -> Card:
    lines = [f"**{track.title()}:** {finding}" for track, finding in event.findings.items()]
    return Card(title="What is left", lines=lines)


def travelled(event: scarcity.Travelled) -> Card:
    return Card(title=f"{counted(event.days, 'day')} on the road")


def went_hungry(event: scarcity.WentHungry) -> Card:
    return Card(title=f"{counted(event.days, 'day')} with nothing to eat", tone=Tone.BAD)


def _stock(track: Track, stock: Stock) -> list[str]:
    eaten = track == "nourishment" and stock.level < EMPTY
    days = max(1, scarcity.DAYS_OF_FOOD[stock.level] - stock.days_used) if eaten else 0
    return [
        dotted(
            f"{pips(stock.level, EMPTY)} {track.title()}",
            f"next dot in {counted(days, 'day')}" if days else None,
            "**not noticed yet**" if stock.unnoticed else None,
        ),
        f"*{WORDING[track].levels[stock.level]}*",
    ]
