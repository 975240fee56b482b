"""The hex map that every game shares: its grid, terrain, lines, paths and files."""
