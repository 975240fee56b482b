"""Exact chances of typed rolls, counted in whole numbers, and whether thrown dice look fair."""
