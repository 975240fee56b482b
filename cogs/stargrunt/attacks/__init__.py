"""The commands and cards of fire, assaults, overruns, breaches and artillery."""
