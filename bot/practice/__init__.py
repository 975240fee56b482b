"""The real bot at a simulated Discord server, for the demo and the tests. Needs the `demo` extra."""
