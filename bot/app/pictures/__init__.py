"""Making the pictures that cards ask for, and recording battles for their replays."""
