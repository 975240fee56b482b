"""Rounds, initiative and actions."""
