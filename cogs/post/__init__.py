"""Play by post: plans, clocks, calls, a battle's history, and the list of a person's games."""
