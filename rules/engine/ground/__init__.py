"""The map in play: where pieces stand, and who sees them."""
