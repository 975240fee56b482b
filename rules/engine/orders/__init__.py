"""A player's orders: the one list of them, and those that every game has for later or for passing."""
