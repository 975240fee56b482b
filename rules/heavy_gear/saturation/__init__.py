"""Saturation fire and its zones."""
