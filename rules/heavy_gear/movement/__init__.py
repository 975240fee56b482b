"""Moving, mounting, and the distance between pieces."""
