"""The commands for a table's hex map, in any game."""
