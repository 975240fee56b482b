"""Kept turns in the application: the steps that take themselves, the call to the next player, and reminders."""
