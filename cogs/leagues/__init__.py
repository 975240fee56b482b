"""Leagues, campaigns and records."""
