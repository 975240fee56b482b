"""Stargrunt II under Jerry McVicker's house rules."""
