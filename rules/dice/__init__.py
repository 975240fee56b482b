"""Dice: where faces come from, how they are read, and how a roll is typed."""
