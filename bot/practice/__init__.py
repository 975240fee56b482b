"""A table with no Discord behind it, for the demo and the tests. Needs the `demo` extra."""
