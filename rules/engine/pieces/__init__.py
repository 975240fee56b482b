"""Pieces as people type them: finding one by name, adding one from stock, and editing its values."""
