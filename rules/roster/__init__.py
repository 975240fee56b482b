"""Forces as files: a file holds entries, and each entry stands for a piece."""
