"""What the computer knows of Heavy Gear."""
