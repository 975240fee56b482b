"""Stargrunt's numbers, as the `[stargrunt]` table of the rules file: each key's type and range."""
