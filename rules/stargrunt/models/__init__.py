"""What a table remembers about a game of Stargrunt."""
