"""Default answers to the questions that shared rules ask of any unit."""

from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.dice import Die


class Traits:
    """A unit's traits. Each kind overrides those that apply to it."""

    @property
    def swims(self) -> bool:
        return False

    @property
    def riding(self) -> bool:
        """Whether it is a passenger."""
        return False

    @property
    def crippled(self) -> bool:
        """Whether damage keeps it from moving, even in flight."""
        return False

    @property
    def in_panic(self) -> bool:
        return False

    @property
    def fires_together(self) -> bool:
        """Whether several of its weapons can fire as one."""
        return False

    @property
    def can_breach(self) -> bool:
        return False

    @property
    def terrifies(self) -> bool:
        return False

    @property
    def proof_against_small_arms(self) -> bool:
        return False

    @property
    def looks_armored(self) -> bool:
        """Whether the sight of it makes Green troops test for panic."""
        return self.proof_against_small_arms

    @property
    def bulk(self) -> int:
        """What a mounted weapon's range band is multiplied by against it."""
        return 1

    def jamming(self, rules: StargruntRules) -> Die | None:
        """What a guided missile must beat. None if there is nothing to lock on to."""
        return None

    @property
    def decoy_ready(self) -> bool:
        return False

    @property
    def stealthy(self) -> bool:
        """Whether it stays hidden through a quiet `Effort`."""
        return False

    def evasion(self, rules: StargruntRules) -> int:
        """The shift to the range die of fire at it, for being a small target."""
        return 0

    def dummy_allowance(self, rules: StargruntRules) -> tuple[int, int | None]:
        """How many dummies it has while hidden, and any limit in inches on how far from it they lie."""
        return 1, None

    def berths(self, rules: StargruntRules) -> int:
        """How many more wounded of other units it can take."""
        return 0

    @property
    def clears_mines(self) -> bool:
        return False

    @property
    def goes_home(self) -> bool:
        """Whether it may leave a battle by its side's edge, with no goal there."""
        return False
