"""What each of these cards' buttons, menus and forms does, by the name that its id carries."""

from bot.ui.cards import ButtonAction

ADVENTURER = ButtonAction("undead.adventurer")
ASSIST = ButtonAction("undead.assist")
CLOCK = ButtonAction("undead.clock")
CLOCKS = ButtonAction("undead.clocks")
CONQUEST_BREACH = ButtonAction("conquest.breach")
CONQUEST_DEFENSE = ButtonAction("conquest.defense")
CONQUEST_DO = ButtonAction("conquest.do")
CONQUEST_FOUND = ButtonAction("conquest.found")
CONQUEST_OPEN = ButtonAction("conquest.open")
DO = ButtonAction("undead.do")
FINISH = ButtonAction("undead.finish")
JOIN = ButtonAction("undead.join")
OFFER = ButtonAction("undead.offer")
PAPER = ButtonAction("undead.paper")
PICK = ButtonAction("undead.pick")
SETTLE = ButtonAction("undead.settle")
THROW = ButtonAction("undead.throw")
TRAY = ButtonAction("undead.tray")
USE = ButtonAction("undead.use")
