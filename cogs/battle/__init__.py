"""Whole games, with sides, an end and a winner."""
