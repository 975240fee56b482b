"""Detection, by eye and by sensors."""
