"""Every command, button, form and autocomplete, timed through the real process."""
