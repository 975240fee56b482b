"""Re-rolling a die: the action runs again with that die changed, and so does everything after it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId
from rules.core.refusals import NeedsChoice, Refusal
from rules.dice.source import Roll
from rules.engine.action import Action
from rules.engine.checks import skills
from rules.engine.chip_rules import chip_rules
from rules.engine.context import ActionContext, DieRef
from rules.engine.events import Event
from rules.engine.history import History, Step, Timeline, record, rerolled_dice
from rules.engine.interfaces.ruleset import partners
from rules.engine.legality import OpenToAll
from rules.engine.models.battle import is_computer
from rules.engine.models.state import Table
from rules.engine.payments import chips_in_hand, pay_chips, require_chips
from rules.engine.pieces import names
from rules.engine.request import Count, Request
from rules.engine.running import Outcome, perform
from rules.engine.seats import take_seat

Pay: TypeAlias = Literal["chip", "point"]
MENU_SIZE = 25
_NOT_YOURS = "That isn't your roll, so you can't re-roll it. You can help with Lend a chip."


class Reroll(Request):
    """A request to re-roll dice of an earlier action."""

    for_players = True

    entry: str | None = None  # the origin of the action; without it, the actor's last roll
    seen: int | None = None  # how many re-rolls the pressed card showed
    piece: str | None = None  # only this piece's dice
    count: Count = 1
    pay: Pay | None = None
    pick: bool = False  # offer every die, even when one is the obvious choice
    choice: str | None = None


@dataclass(frozen=True)
class RerollPaid(Event):
    """A re-roll has been paid for. The card is the re-rolled action's."""


class PayForReroll(Action[Piece | None], tag="PayForReroll"):
    """The chip or point that a re-roll costs. Its plan is the piece whose points pay."""

    in_battle = OpenToAll()

    pay: Pay
    count: Count
    player: UserId
    piece: PieceId | None

    @property
    def command(self) -> str:
        return "chip spend" if self.pay == "chip" else "cp spend"

    def plan(self, table: Table, actor: Actor) -> Piece | None:
        if self.pay == "chip":
            require_chips(table, actor, self.player, _in_chips(table, self.count))
            return None
        piece = table.get(self.piece, skills().kind)
        if piece is None:
            raise Refusal("Points re-roll a piece's dice, and that roll was no piece's. Roll with piece: next time.")
        skills().require_dice_points(table, piece, self.count)
        return piece

    def apply(self, ctx: ActionContext, plan: Piece | None) -> RerollPaid:
        if plan:
            skills().pay_points(ctx, plan, self.count)
        else:
            pay_chips(ctx, self.player, _in_chips(ctx.table, self.count))
        return RerollPaid()


class Option(NamedTuple):
    """Dice that could be re-rolled, and a way to pay."""

    roll: Roll
    places: tuple[int, ...]
    pay: Pay

    @property
    def key(self) -> str:
        return f"{self.pay} {self.places[0]} {self.roll.label}"


@dataclass(frozen=True)
class Rerolled:
    """The history with a re-roll in it."""

    timeline: Timeline
    step: Step  # the one that was re-rolled
    payment: Step
    was: tuple[int, ...]
    now: tuple[int, ...]


def _in_chips(table: Table, dice: int) -> int:
    return dice * chip_rules(table).reroll_cost


def can_reroll(table: Table, roll: Roll) -> bool:
    """Whether this table has any way to pay for re-rolling it."""
    piece = table.get(roll.piece, skills().kind)
    led = piece is not None and skills().has_dice_points(table, piece)
    chips = table.settings.chips == "on" and not table.seat(roll.owner).gm
    return roll.owner is not None and not is_computer(roll.owner) and (chips or led)


def step_to_reroll(history: History, request: Reroll, actor: Actor) -> Step:
    """The step that is meant, if the actor may re-roll it. Nothing is replayed to find out."""
    step = history.find(request.entry) if request.entry else _last_roll(history, actor.id)
    if request.seen not in (None, rerolled_dice(history.steps, step.origin).total()):
        raise Refusal("That roll has been re-rolled since. Use the button on its newest card.")
    if actor.id not in (*step.rollers, *history.present.gms):
        raise Refusal(_NOT_YOURS)
    return step


def reroll(history: History, request: Reroll, actor: Actor, origin: str, seq: int) -> Rerolled:
    step = step_to_reroll(history, request, actor)
    timeline = history.since(step)
    old = timeline.outcome(step)
    if old.table.rounds_ended != history.present.rounds_ended:
        raise Refusal("That roll was in an earlier round, so it stands.")
    rolls = _own_rolls(history.present, actor.id, old)
    rolls = _rolls_of(history.present, actor.id, request.piece, rolls) if request.piece else rolls
    option = _choose(history.context(actor, origin), rolls, request)
    payment = PayForReroll(pay=option.pay, count=request.count, player=option.roll.owner, piece=option.roll.piece)
    paid = record(seq, origin, actor, payment, perform(payment, history.context(actor, origin)))
    dice: tuple[DieRef, ...] = tuple((option.roll.label, place) for place in option.places)
    paid = paid.but(amends=step.origin, rerolled=dice, rolled=True)
    paid = paid.but(secret=step.secret, confidants=(step.actor.id, *step.confidants))
    timeline = timeline.rewritten([*timeline.steps, paid], free=step)
    new = next(roll for roll in timeline.outcome(step).rolls if roll.label == option.roll.label)
    was, now = (tuple(roll.faces[place] for place in option.places) for roll in (option.roll, new))
    return Rerolled(timeline, step, paid, was, now)


def _last_roll(history: History, user: UserId) -> Step:
    for step in reversed(history.steps):
        if user in step.rollers and step.known_to(user, history.present):
            return step
    raise Refusal("You have no recent roll to re-roll. Roll first, then spend the chip.")


def _own_rolls(table: Table, user: UserId, outcome: Outcome) -> list[Roll]:
    """The user's rolls. A GM who has none there may re-roll for a player, at that player's cost."""
    owned = [roll for roll in outcome.rolls if roll.owner]
    rolls = [roll for roll in owned if roll.owner == user] or (owned if user in table.gms else [])
    if not rolls:
        raise Refusal(_NOT_YOURS)
    return rolls


def _rolls_of(table: Table, user: UserId, typed: str, rolls: list[Roll]) -> list[Roll]:
    piece = names.existing(table, user, typed, skills().kind)
    pair = {member.id for member in partners(table, piece)}
    if not (own := [roll for roll in rolls if roll.piece in pair]):
        raise Refusal(f"Your last roll wasn't {piece.name}'s. Press Re-roll a die under the one that you mean.")
    return own


def _choose(ctx: ActionContext, rolls: list[Roll], request: Reroll) -> Option:
    take_seat(ctx, ctx.actor)  # a newcomer's starting chip counts
    rolls = [roll for roll in rolls if len(roll.faces) >= request.count]
    if not rolls:
        raise Refusal(f"That roll has fewer than {request.count} dice. Re-roll fewer.")
    ways = [(roll, pay) for roll in rolls for pay in _ways_to_pay(ctx, roll, request)]
    if not ways:  # the payment itself will say what is lacking
        ways = [(rolls[0], request.pay or _usual_pay(ctx.table, rolls[0]))]
    lowest = [Option(roll, _places(roll)[: request.count], pay) for roll, pay in ways]
    every = lowest
    if request.count == 1:
        every = [Option(roll, (place,), pay) for roll, pay in ways for place in _distinct(roll)]
    if request.choice:
        chosen = next((option for option in every if option.key == request.choice), None)
        if chosen is None:
            raise Refusal("That die can't be re-rolled that way any more. Press Re-roll a die again.")
        return chosen
    obvious = [option for option in lowest if not option.roll.incidental] or lowest
    if len(every) == 1 or (len(obvious) == 1 and not request.pick):
        return obvious[0]
    shown = every if len(every) <= MENU_SIZE else lowest
    raise NeedsChoice("Which die, and how will you pay?", "choice", {o.key: _caption(ctx.table, o) for o in shown})


def _ways_to_pay(ctx: ActionContext, roll: Roll, request: Reroll) -> list[Pay]:
    piece = ctx.table.get(roll.piece, skills().kind)
    ways: list[Pay] = []
    if chips_in_hand(ctx.table, roll.owner) >= _in_chips(ctx.table, request.count):
        ways.append("chip")
    if piece and skills().dice_points(ctx.table, piece) >= request.count:
        ways.append("point")
    return [pay for pay in ways if request.pay in (None, pay)]


def _usual_pay(table: Table, roll: Roll) -> Pay:
    no_chips = table.seat(roll.owner).gm or table.settings.chips == "off"
    return "point" if no_chips and table.get(roll.piece, skills().kind) else "chip"


def _places(roll: Roll) -> tuple[int, ...]:
    """The roll's dice, lowest first."""
    return tuple(sorted(range(len(roll.faces)), key=roll.faces.__getitem__))


def _distinct(roll: Roll) -> list[int]:
    return [roll.faces.index(face) for face in sorted(set(roll.faces))]


def _caption(table: Table, option: Option) -> str:
    piece = table.pieces.get(option.roll.piece or "")
    faces = ", ".join(str(option.roll.faces[place]) for place in option.places)
    whose = f"{piece.name}'s " if piece else ""
    size = "" if option.roll.sides == 6 else f" (d{option.roll.sides})"
    cost = _in_chips(table, len(option.places)) if option.pay == "chip" else len(option.places)
    price = f"a {option.pay}" if cost == 1 else f"{cost} {option.pay}s"
    return f"The {faces} in {whose}{option.roll.label.partition('@')[0]}{size}, for {price}"
