"""Starts battles, and ends the wait for a side that has gone quiet."""
