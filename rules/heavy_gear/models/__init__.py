"""Heavy Gear's stored models."""
