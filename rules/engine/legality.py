"""The classes of action in a battle: legal, correction or barred. `fair_play` enforces them."""

from typing import TypeAlias


class LegalOrder:
    """An order that a battle's players may give. An optional field that isn't among its `choices` is a correction."""

    def __init__(self, *choices: str) -> None:
        self.choices = choices


class OpenToAll(LegalOrder):
    """Something that onlookers may do too: it leaves the game alone, or asks for any agreement itself."""


class Correction:
    """A change that the rules don't allow for. It takes the GM, or the agreement of every side that didn't ask."""


class SessionChange(Correction):
    """A correction that outlasts the battle, and so also needs the agreement that it would need without one."""


class Barred:
    """Something that has no place in a battle."""


Legality: TypeAlias = LegalOrder | Correction | Barred
