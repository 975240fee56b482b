"""What every kind of fighter reports of a hit."""

from typing import Protocol

from rules.heavy_gear.models.fighter import Fighter


class Aftermath(Protocol):
    """What one hit did. Each kind has its own, with the particulars."""

    @property
    def piece(self) -> Fighter:
        """As the hit left it."""

    @property
    def effect(self) -> str:
        """A key of `hits.EFFECTS`."""

    @property
    def downed(self) -> str | None:
        """Why it is out of action, if this hit made it so."""
