"""A club's own rules: their keys, their file, and the commands that change them."""
