"""Leaders and command points."""
