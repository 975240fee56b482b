"""The engine: a table's state, views, actions and history. It imports no game."""
