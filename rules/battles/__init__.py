"""Whole games: scenarios, taking sides, deployment and victory."""
