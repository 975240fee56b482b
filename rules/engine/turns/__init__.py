"""Kept turns: whose move it is, what takes itself, and the battle that they may be part of."""
