"""Off-table fire: asking for it, and what it does when it lands."""
