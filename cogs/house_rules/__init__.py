"""/house-rules."""
