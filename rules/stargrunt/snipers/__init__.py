"""Snipers. Importing this registers how they fire, what they can be ordered, and how the computer plays them."""

from rules.stargrunt.snipers import fire, habits, hiding
from rules.stargrunt.snipers.sniper import Sniper

__all__ = ["Sniper", "fire", "habits", "hiding"]
