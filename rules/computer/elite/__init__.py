"""The elite computer player, which plans for its whole force against the enemy's reply."""
