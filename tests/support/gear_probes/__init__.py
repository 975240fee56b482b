"""A play for each of Heavy Gear's keys. Importing a module registers its own with `plays.probe`."""
