"""The opposed roll behind every attack."""

from dataclasses import dataclass

from rules.dice.ladder import Success, success
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.dice import Die
from rules.stargrunt.models.unit import Unit


def quality_die(rules: StargruntRules, unit: Unit, purpose: str = "quality") -> Die:
    return Die(purpose, unit.quality, unit.quality_die(rules))


def size_die(rules: StargruntRules, afv: Afv, purpose: str = "size") -> Die:
    return Die(purpose, f"size {afv.size}", rules.size[afv.size].die)


def size_threat(rules: StargruntRules, afv: Afv) -> Modifier:
    return Modifier(rules.size[afv.size].threat, f"size {afv.size}")


@dataclass(frozen=True)
class Contest:
    """Each of the attacker's dice must beat the same one roll."""

    dice: tuple[Die, ...]
    against: Die

    @property
    def sides(self) -> tuple[tuple[int, ...], int]:
        """All that its odds depend on."""
        return tuple(sorted([die.sides for die in self.dice])), self.against.sides


@dataclass(frozen=True)
class Contested:
    """A contest, with its dice."""

    contest: Contest
    faces: tuple[int, ...]
    against: int

    @property
    def success(self) -> Success:
        return success(self.faces, self.against)


def oppose(ctx: ActionContext, contest: Contest, attacker: Unit, defender: Unit | None) -> Contested:
    faces = tuple(ctx.die(die.purpose, die.sides, piece=attacker) for die in contest.dice)
    return Contested(contest, faces, ctx.die(contest.against.purpose, contest.against.sides, piece=defender))
