"""Procedures that belong to the table rather than to one game."""
