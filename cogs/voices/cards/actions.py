"""What each of these cards' buttons and forms does, by the name that its id carries."""

from bot.ui.cards import ButtonAction

POST_DELETE = ButtonAction("post.delete")
POST_EDIT = ButtonAction("post.edit")
POST_MEND = ButtonAction("post.mend")
POST_SEND = ButtonAction("post.send")
