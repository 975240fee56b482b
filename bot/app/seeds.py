"""Dice seeds: the only source of randomness."""

import secrets

from bot.store.tables import Seeds
from rules.dice.source import Dice, SeededDice


class DiceSource:
    """Makes each session's seeds, and each action's dice from them."""

    def seeds(self) -> Seeds:
        return Seeds(secrets.token_bytes(32), secrets.token_bytes(32))

    def dice(self, seeds: Seeds, origin: str) -> Dice:
        return SeededDice(seeds.public, seeds.secret, origin)
