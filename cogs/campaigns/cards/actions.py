"""What each of these cards' buttons, menus and forms does, by the name that its id carries."""

from bot.ui.cards import ButtonAction

CAMPAIGN_DELETE = ButtonAction("campaign.delete")
SCENE_RESUME = ButtonAction("scene.resume")
