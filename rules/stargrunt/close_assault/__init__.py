"""Infantry charging infantry."""
