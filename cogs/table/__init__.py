"""Commands about the table itself: sessions, chips, pieces, rounds and the log."""
