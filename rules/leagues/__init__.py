"""Leagues: who plays whom, the standings, ratings, and forces that last from battle to battle."""
