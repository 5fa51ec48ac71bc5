"""Each module's TOUR lists commands, with the dice they throw for Volt and their options."""
