"""A battle's mission in play: its goals, reserves and exits, and who gets the credit for a kill."""
