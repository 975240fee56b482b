"""The commands and cards of attacks, rams, saturation fire, support and damage."""
