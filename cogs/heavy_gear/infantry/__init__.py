"""How squads of infantry are added, read and given their orders."""
