"""Minefields: laying them, running into them and clearing them."""
