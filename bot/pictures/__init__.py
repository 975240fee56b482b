"""The pictures that replies carry."""
