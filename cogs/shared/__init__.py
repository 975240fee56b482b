"""The options and ways of writing that every game's commands share."""
