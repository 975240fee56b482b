"""Confidence, reaction tests, leaders and rallying."""
