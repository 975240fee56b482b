"""Runs leagues: their books, the opening and stopping of their games, and people's records."""
