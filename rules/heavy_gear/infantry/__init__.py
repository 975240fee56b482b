"""Squads of infantry."""
