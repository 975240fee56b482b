"""The map as Stargrunt reads it: going, sight, cover and hidden markers."""
