"""The games, as pure functions of a table, an actor and a source of dice."""
