"""What each of these cards' buttons, menus and forms does, by the name that its id carries."""

from bot.ui.cards import ButtonAction

NOTE_ASK = ButtonAction("note.ask")
NOTE_DETACH = ButtonAction("note.detach")
NOTE_DOUBT = ButtonAction("note.doubt")
NOTE_DOWNLOAD = ButtonAction("note.download")
NOTE_PICK = ButtonAction("note.pick")
NOTE_REMOVE = ButtonAction("note.remove")
NOTE_SAVE = ButtonAction("note.save")
NOTE_SEARCH = ButtonAction("note.search")
NOTE_SHARE = ButtonAction("note.share")
