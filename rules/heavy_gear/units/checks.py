"""Making a Silhouette roll at the table, with whatever dice have been bought for it."""

from typing import NamedTuple

from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.dice.silhouette import MAX_POOL, UNSKILLED_DICE, Check
from rules.engine.action import Action
from rules.engine.payments import pay_chips, require_chips
from rules.engine.request import Spend
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.command.points import pay_points, require_dice_points
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.units import crew
from rules.heavy_gear.units.crew import Attempt


class Stake(NamedTuple):
    """Dice bought on the spot."""

    chips: int = 0
    points: int = 0


NO_STAKE = Stake()


class Staked(Action):
    """An action whose roll can be given more dice."""

    chips: Spend = 0
    points: Spend = 0

    @property
    def stake(self) -> Stake:
        return Stake(self.chips, self.points)


def require_stake(scene: Scene, piece: Fighter | None, attempt: Attempt, stake: Stake) -> None:
    if attempt.level + sum(stake) > MAX_POOL:
        raise Refusal(f"A Silhouette pool holds {MAX_POOL} dice at most. Buy fewer.")
    if stake.chips:
        require_chips(scene, _payer(scene, piece), stake.chips)
    if stake.points and piece:
        require_dice_points(scene.table, piece, stake.points)


def dice_waiting(table: Table, piece: Fighter | None, owner: UserId | None, room: int) -> tuple[int, int]:
    """Dice bought earlier that the next roll takes up: the piece's own, and its owner's."""
    own = min(room, crew.operator(table, piece).turn.bought_dice) if piece else 0
    return own, min(room - own, table.seat(owner).bought_dice)


def pool_size(table: Table, piece: Fighter, attempt: Attempt, stake: Stake = NO_STAKE) -> int:
    """The level at which the piece would roll now."""
    level = attempt.level + sum(stake)
    return level + sum(dice_waiting(table, piece, piece.owner, MAX_POOL - level))


def check(
    scene: Scene,
    purpose: str,
    piece: Fighter | None,
    attempt: Attempt,
    stake: Stake = NO_STAKE,
    *,
    incidental: bool = False,
) -> Check:
    """Roll for a piece, or for the actor if there is none. An incidental roll uses up no bought dice."""
    owner = piece.owner if piece else scene.actor.id
    bought = 0 if incidental else _buy(scene, piece, owner, stake, MAX_POOL - attempt.level)
    level = attempt.level + bought
    faces = scene.roll(purpose, 6, level or UNSKILLED_DICE, piece=piece, owner=owner, incidental=incidental)
    rating = scene.roll("rating", 6, attempt.rating_dice, piece=piece) if attempt.rating_dice else ()
    return Check(faces, attempt.modifiers, unskilled=not level, rating=rating, bought=bought)


def _buy(scene: Scene, piece: Fighter | None, owner: UserId | None, stake: Stake, room: int) -> int:
    if stake.chips:
        pay_chips(scene, _payer(scene, piece), stake.chips)
    if stake.points and piece:
        pay_points(scene, piece, stake.points)
    own, owners = dice_waiting(scene.table, piece, owner, room - sum(stake))
    if own and piece:
        holder = crew.operator(scene.table, piece)
        scene.put(holder.this_turn(bought_dice=holder.turn.bought_dice - own))
    if owners and owner:
        scene.change_seat(owner, bought_dice=scene.table.seat(owner).bought_dice - owners)
    return sum(stake) + own + owners


def _payer(scene: Scene, piece: Fighter | None) -> UserId:
    return (piece.owner if piece else None) or scene.actor.id
