"""Base models, ids and errors."""
