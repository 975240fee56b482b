"""The order of play: whose turn it is, and how an activation and a round begin and end."""
