"""Characters and vehicles: their crews and skills, and how they join and leave the table."""
