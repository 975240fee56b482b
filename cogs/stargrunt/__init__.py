"""Stargrunt's commands."""
