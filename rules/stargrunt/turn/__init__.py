"""Activations: what a unit may do, what that costs it, and whose go it is."""
