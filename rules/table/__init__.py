"""One channel's state, and the machinery that every procedure runs on."""
