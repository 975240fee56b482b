"""Receiving Discord's interactions and answering them."""
