"""Commands that need no game in progress: dice, odds, help and rules."""
