"""A stand-in for Discord on loopback, for what only a real process shows: kills, signals, races and time."""
