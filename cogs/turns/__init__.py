"""Kept turns, for every game: the turn card, the panel and standing orders."""
