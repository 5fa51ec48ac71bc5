"""Controls for cards that many people press, or that are redrawn, such as a fight's board.

They have no prompt, which the first press would spend, so their rule must make a repeat harmless.
"""

from collections.abc import Sequence

from bot.ui.cards import MAX_OPTIONS, Button, ButtonAction, Menu, Option, Rows, Style


def reusable_button(
    label: str, action: ButtonAction, *args: object, style: Style = "secondary", keep: bool = False
) -> Button:
    """With `keep`, a private card stays when it is pressed."""
    joined = ",".join(map(str, args))
    return Button(label=label, action=action, args=joined, prompt="", style=style, keeps_card=keep)


def reusable_menu(
    placeholder: str, action: ButtonAction, options: Sequence[Option], *args: object
) -> Rows:
    """As rows: none if there is nothing to choose."""
    shown, joined = list(options[:MAX_OPTIONS]), ",".join(map(str, args))
    menu = Menu(placeholder=placeholder, action=action, options=shown, args=joined, prompt="")
    return [menu] if shown else []
