"""Plans: drafting a round's orders ahead of their turns, and playing them when those come."""
