"""Carrying the wounded, and calling a casevac to take them home."""
