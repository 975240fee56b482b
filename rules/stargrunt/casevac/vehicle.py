"""A casevac's card."""

from typing import ClassVar, Literal

from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.hindrances import Deed
from rules.stargrunt.models.weapons import AnyMounted


class Casevac(Afv):
    """An unarmed carrier for the wounded. It holds no objective, and counts for nothing when sides are compared."""

    noun: ClassVar[str] = "casevac"
    deeds: ClassVar[tuple[Deed, ...]] = ("move",)

    kind: Literal["casevac"] = "casevac"  # type: ignore[assignment]
    weapon: AnyMounted = "none"

    @property
    def seats(self) -> int:
        return 0

    def berths(self, rules: StargruntRules) -> int:
        return max(0, self.capacity // rules.casevac.seats - len(self.patients))

    @property
    def goes_home(self) -> bool:
        return True

    @property
    def fighting_strength(self) -> int:
        return 0
