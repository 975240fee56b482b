"""/roll: any notation, against nothing, a threshold or another roll."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rules.core.people import Actor, Person
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT
from rules.dice import ladder
from rules.dice.expressions import Expression, Named, Pool, Silhouette, Sum, Threshold
from rules.dice.notation import parse
from rules.dice.silhouette import UNSKILLED_DICE, Attempt, Check
from rules.engine import names
from rules.engine.action import Action, Command, Reminder
from rules.engine.checks import NO_STAKE, Stake, Staked, check, skills
from rules.engine.permissions import controls, own_piece
from rules.engine.running import admit
from rules.engine.scene import Scene
from rules.engine.state import Table


@dataclass(frozen=True)
class Summed:
    """The faces of an ordinary sum."""

    sum: Sum
    faces: tuple[tuple[int, ...], ...]  # term by term

    @property
    def total(self) -> int:
        terms = zip(self.sum.terms, self.faces, strict=True)
        return sum(term.value(faces) for term, faces in terms) + self.sum.modifier


@dataclass(frozen=True)
class Pooled:
    """The faces of Stargrunt dice."""

    pool: Pool
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return max(self.faces)


Thrown: TypeAlias = Check | Summed | Pooled


@dataclass(frozen=True)
class Rolled:
    """The result of /roll."""

    by: Person
    piece: Piece | None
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
    remark: str = ""


def prepare(table: Table, expression: Expression, piece: Piece | None) -> Prepared:
    match expression:
        case Named(words, modifier):
            if piece is None:
                raise Refusal(f"Say whose “{words}” to roll, with piece.")
            found = skills().roll_named(table, piece, words)
            return Prepared(found.name, found.attempt.plus((modifier, "")), found.label, found.remark)
        case Silhouette(level, modifier):
            return Prepared(str(expression), Attempt(level).plus((modifier, "")))
    return Prepared(f"{'Stargrunt' if isinstance(expression, Pool) else 'Sum'} {expression}", expression)


def roller(scene: Scene, typed: str | None, named: list[Named]) -> Piece:
    """The piece whose skills are rolled. Words that are no skill are more likely a slip than a missing piece."""
    own = any(controls(scene.table, scene.actor.id, piece) for piece in scene.table.every(skills().kind))
    if named and not (typed or own or skills().is_skill(named[0].words)):
        raise Refusal(f"I can't read “{named[0].words}” as dice. Try 3+1, 3+1 vs 5, 2d6+1 or d8 d10 vs d6.")
    return names.acting(scene, typed, skills().kind)


class _RollOptions(Staked):
    dice: str
    vs: str | None = None
    label: str | None = None
    hidden: bool = False


class RollDiceCommand(_RollOptions, Command, tag="RollDice"):
    """/roll, as typed. It needs a session only to spend."""

    needs_session = False

    piece: str | None = None

    def resolve(self, scene: Scene) -> "RollDice":
        if self.chips or self.points:
            admit(scene)
        reading = parse(self.dice, self.vs or "")
        named = [part for part in (reading.roll, reading.against) if isinstance(part, Named)]
        piece = roller(scene, self.piece, named) if named or self.piece or self.points else None
        if piece and scene.table.session:
            admit(scene)
        # Whoever presses Again rolls their own skill, unless a piece was named.
        scene.again = self.but(chips=0, points=0, piece=piece.ref if piece and self.piece else None)
        return RollDice(**self.options(_RollOptions), piece=piece.id if piece else None)


class RollPlan(NamedTuple):
    """A roll, and whatever it is made against, with skills looked up."""

    piece: Piece | None
    own: Prepared
    opposing: Prepared | Threshold | None
    label: str
    stake: Stake


class RollDice(_RollOptions, Action[RollPlan], tag="roll", command="roll"):
    """Roll any notation, for a piece or for the actor."""

    piece: PieceId | None = None

    def plan(self, table: Table, actor: Actor) -> RollPlan:
        reading = parse(self.dice, self.vs or "")
        piece = own_piece(table, actor, self.piece, skills().kind) if self.piece else None
        own = prepare(table, reading.roll, piece)
        label = " ".join(filter(None, [own.label, reading.label, self.label]))
        if len(label) > MAX_TEXT:
            raise Refusal(f"A label can be {MAX_TEXT} characters long at most, and that is {len(label)} in all.")
        other = reading.against
        opposing = other if other is None or isinstance(other, Threshold) else prepare(table, other, piece)
        if isinstance(own.dice, Attempt):
            return RollPlan(piece, own, opposing, label, self.stake(table, actor, piece, own.dice))
        if self.chips or self.points:
            raise Refusal("Chips and points add dice to Silhouette rolls only, such as 3+1. You can re-roll any die.")
        return RollPlan(piece, own, opposing, label, NO_STAKE)

    def asides(self, table: Table, plan: RollPlan) -> list[Reminder]:
        return [
            Reminder(part.remark) for part in (plan.own, plan.opposing) if isinstance(part, Prepared) and part.remark
        ]

    def apply(self, scene: Scene, plan: RollPlan) -> Rolled:
        piece, own, opposing, label, stake = plan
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
