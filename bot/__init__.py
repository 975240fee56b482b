"""What runs: the client, the store, and the one path from an interaction to its reply."""
