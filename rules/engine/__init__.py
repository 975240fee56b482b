"""A table's state, and the machinery that every procedure runs on. It imports no game."""
