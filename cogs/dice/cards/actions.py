"""What each of these cards' buttons, menus and forms does, by the name that its id carries."""

from bot.ui.cards import ButtonAction

MACRO_PAGE = ButtonAction("macro.page")
