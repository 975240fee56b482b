"""Spacecraft, which have thrust and a velocity. The physics is ours alone."""
