"""How a button, menu or form holds its request."""
