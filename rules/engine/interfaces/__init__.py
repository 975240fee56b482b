"""What a game implements for the engine. Start with `ruleset`."""
