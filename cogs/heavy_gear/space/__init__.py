"""Spacecraft: their command, cards and panel."""
