"""What the computer knows of Stargrunt."""
