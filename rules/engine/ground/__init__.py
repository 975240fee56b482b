"""The map in play: where pieces stand, who sees them, and how much of an action each side is told."""
