"""Heavy Gear's numbers, as the `[heavy_gear]` table of the rules file: each key's type and range."""
