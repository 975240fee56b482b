"""Play by post: threads, clocks, drafts, the list of a person's games, and what has happened since their turn."""
