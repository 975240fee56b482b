"""Kept turns in the application: automatic steps, taps, the computer's turns and reminders."""
