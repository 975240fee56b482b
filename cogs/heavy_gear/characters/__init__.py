"""The commands and cards that only characters have."""
