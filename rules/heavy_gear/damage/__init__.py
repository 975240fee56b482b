"""What hits do to characters and vehicles, and how it is mended."""
