"""What each kind of fighter does on the table. Its model says whatever needs no table."""
