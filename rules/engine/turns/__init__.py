"""The order of play: whose turn it is, and the orders that begin, put off and end one."""
