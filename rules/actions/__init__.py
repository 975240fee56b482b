"""Actions that every game shares: sessions, chips, pieces, rounds, maps and loose rolls."""
