"""The conquest as a picture: the Candle and the domains."""
