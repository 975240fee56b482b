"""Snipers: how they hide and fire, and how the computer plays them."""
