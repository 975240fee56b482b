"""The computer players, for every game, and whole battles between them."""
