"""Heavy Gear's commands."""
