"""A result's cards: a version for each group of readers, its Details, and the outbox."""
