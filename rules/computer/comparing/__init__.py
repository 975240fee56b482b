"""Plays the same battles under several sets of house rules, and says what differs."""
