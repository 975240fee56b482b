"""/roll: any notation, against nothing, a threshold or another roll."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rules.core.people import Person
from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT
from rules.dice import ladder
from rules.dice.expressions import Expression, Named, Pool, Silhouette, Sum, Threshold
from rules.dice.notation import parse
from rules.dice.silhouette import UNSKILLED_DICE, Check
from rules.engine import names
from rules.engine.action import Action
from rules.engine.permissions import controls
from rules.engine.request import Spend
from rules.engine.scene import Scene
from rules.engine.seats import take_seat
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import skills
from rules.heavy_gear.units.checks import Stake, check, require_stake
from rules.heavy_gear.units.crew import Attempt


@dataclass(frozen=True)
class Summed:
    sum: Sum
    faces: tuple[tuple[int, ...], ...]  # term by term

    @property
    def total(self) -> int:
        terms = zip(self.sum.terms, self.faces, strict=True)
        return sum(term.value(faces) for term, faces in terms) + self.sum.modifier


@dataclass(frozen=True)
class Pooled:
    pool: Pool
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return max(self.faces)


Thrown: TypeAlias = Check | Summed | Pooled


@dataclass(frozen=True)
class Rolled:
    by: Person
    piece: Fighter | None
    reading: str
    roll: Thrown
    against: Thrown | Threshold | None
    label: str
    against_reading: str = ""

    @property
    def target(self) -> int | None:
        if isinstance(self.against, Threshold):
            return self.against.value
        return self.against.total if self.against else None

    @property
    def margin(self) -> int | None:
        return None if self.target is None else self.roll.total - self.target

    @property
    def success(self) -> ladder.Success | None:
        if isinstance(self.roll, Pooled) and self.target is not None:
            return ladder.success(self.roll.faces, self.target)
        return None


class Prepared(NamedTuple):
    """An expression with any skill looked up."""

    reading: str
    dice: Attempt | Sum | Pool
    label: str = ""


def prepare(scene: Scene, expression: Expression, piece: Fighter | None) -> Prepared:
    match expression:
        case Named(words, modifier):
            assert piece is not None
            found = skills.by_name(scene, piece, words)
            attempt = found.attempt.plus(*multi_action_penalty(piece), (modifier, ""))
            return Prepared(found.name, attempt, found.label)
        case Silhouette(level, modifier):
            return Prepared(str(expression), Attempt(level).plus((modifier, "")))
    return Prepared(f"{'Stargrunt' if isinstance(expression, Pool) else 'Sum'} {expression}", expression)


def roller(scene: Scene, typed: str | None, named: list[Named]) -> Fighter:
    """The piece whose skills are rolled. Words that are no skill are more likely a slip than a missing piece."""
    own = any(controls(scene.table, scene.actor.id, piece) for piece in scene.table.every(Fighter))
    if named and not (typed or own or skills.is_skill(named[0].words)):
        raise Refusal(f"I can't read “{named[0].words}” as dice. Try 3+1, 3+1 vs 5, 2d6+1 or d8 d10 vs d6.")
    return names.acting(scene, typed, Fighter)


class RollDice(Action, tag="RollDice"):
    repeatable = True

    dice: str
    vs: str | None = None
    label: str | None = None
    chips: Spend = 0
    points: Spend = 0
    piece: str | None = None
    hidden: bool = False

    @property
    def command(self) -> str:
        return "roll"

    @property
    def needs_session(self) -> bool:
        return bool(self.chips or self.points)

    def run(self, scene: Scene) -> Rolled:
        reading = parse(self.dice, self.vs or "")
        named = [part for part in (reading.roll, reading.against) if isinstance(part, Named)]
        piece = roller(scene, self.piece, named) if named or self.piece or self.points else None
        if piece and scene.table.session:
            take_seat(scene, scene.actor)
        own = prepare(scene, reading.roll, piece)
        label = " ".join(filter(None, [own.label, reading.label, self.label]))
        if len(label) > MAX_TEXT:
            raise Refusal(f"A label can be {MAX_TEXT} characters long at most, and that is {len(label)} in all.")
        other = reading.against
        opposing = other if other is None or isinstance(other, Threshold) else prepare(scene, other, piece)
        stake = Stake(self.chips, self.points)
        if isinstance(own.dice, Attempt):
            require_stake(scene, piece, own.dice, stake)
        elif any(stake):
            raise Refusal("Chips and points add dice to Silhouette rolls only, such as 3+1. You can re-roll any die.")
        if self.hidden:
            scene.keep_secret()

        if isinstance(own.dice, Attempt):
            roll: Thrown = check(scene, "roll", piece, own.dice, stake)
        else:
            roll = _throw(scene, "roll", own.dice, scene.actor.id)
        if isinstance(opposing, Prepared):
            against = _throw(scene, "against", opposing.dice, None)
            return Rolled(scene.actor, piece, own.reading, roll, against, label, opposing.reading)
        return Rolled(scene.actor, piece, own.reading, roll, opposing, label)


def _throw(scene: Scene, purpose: str, dice: Attempt | Sum | Pool, owner: str | None) -> Thrown:
    match dice:
        case Attempt(level, modifiers):
            return Check(scene.roll(purpose, 6, level or UNSKILLED_DICE), modifiers, unskilled=not level)
        case Sum(terms):
            return Summed(dice, tuple(scene.roll(purpose, t.sides, t.number, owner=owner) for t in terms))
        case Pool(sides):
            return Pooled(dice, tuple(scene.roll(purpose, size, owner=owner)[0] for size in sides))
