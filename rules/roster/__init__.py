"""Reads and writes roster files, which have a row for each piece."""
