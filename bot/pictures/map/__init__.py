"""Pictures of a map. `picture` and `labels` describe one, and only the other modules load Pillow."""
