"""Heavy Gear, 2nd edition, under the RPG addenda and the tactical house rules."""
