"""Casualty evacuation. Importing this registers how a casevac leaves, and how the computer drives one."""

from rules.stargrunt.casevac import habits, leaving
from rules.stargrunt.casevac.vehicle import Casevac

__all__ = ["Casevac", "habits", "leaving"]
