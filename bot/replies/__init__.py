"""What replies are made of, and how they are sent."""
