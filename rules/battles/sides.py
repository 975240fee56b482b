"""Who plays each side of a battle: joining, sharing, and handing one to the computer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from rules.battles import deployment
from rules.core.people import Actor, Person, UserId
from rules.core.piece import Side
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import counted, listed, pick
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import Public
from rules.engine.legality import LegalOrder, OpenToAll
from rules.engine.missions.reserves import player_of
from rules.engine.models.battle import COMPUTER, Battle, Level
from rules.engine.models.state import Table
from rules.engine.payments import chips_in_hand
from rules.engine.permissions import people_of, require_one_of, require_other_sides, require_owners, require_unofficial
from rules.engine.request import Request
from rules.engine.seats import lend_chips, note_name, take_seat
from rules.engine.view import TableView


@dataclass(frozen=True)
class SideTaken(Public):
    """A side has a new player, who may be the computer."""

    side: Side
    player: UserId


class Joining(Awaited):
    """A side needs a player before the battle can begin."""

    task: ClassVar[str] = "join"

    kind: Literal["joining"] = "joining"

    def deciders(self, table: Table) -> list[UserId]:
        return [table.battle.invited] if table.battle and table.battle.invited else []

    def answers(self, view: TableView) -> Iterator[Request]:
        yield TakeSide(side=self.side)


def running_battle(table: Table, battle_id: str = "") -> Battle:
    """The battle on the table, which a button's `battle_id` must name."""
    if table.battle is None or battle_id not in ("", table.battle.id):
        raise Refusal(
            f"{'That battle is over' if battle_id else 'No battle is running here'}. /battle start begins one."
        )
    return table.battle


class _AboutASide(Action[Side]):
    needs_session = False  # a new one would be no help

    side: str
    battle: str = ""

    def set_up(self, ctx: ActionContext) -> None:
        running_battle(ctx.table, self.battle)
        take_seat(ctx, ctx.actor, quietly=True)

    def named(self, table: Table) -> Side:
        forces = running_battle(table, self.battle).forces
        sides = {table.side_name(side): side for side in forces}
        return self.side if self.side in forces else sides[pick(self.side, sides, "side")]


class TakeSide(_AboutASide, tag="battle.take", command="battle take"):
    """Take a side that is free, take the computer's if its opponent agrees, or share one with players who agree."""

    in_battle = OpenToAll("battle", "confirmed")

    confirmed: bool = False

    def plan(self, table: Table, actor: Actor) -> Side:
        battle, side = running_battle(table), self.named(table)
        require_unofficial(table, "its two players play it by themselves")
        name, own = table.side_name(side), battle.side_of(actor.id)
        if own == side:
            raise Refusal(f"You play {name} already. /turn opens your panel.")
        if own:
            raise Refusal(f"You play {table.side_name(own)}, and {name} needs somebody else, or the computer.")
        if table.fogged and battle.knows_enemy_of(actor.id, side):
            did = "been this battle's GM" if actor.id in battle.referees else f"played against {name}"
            raise Refusal(f"You have {did}, and know what the fog hides from {name}. Leave it to another.")
        if table.fogged and table.was_forgotten(actor.id):
            raise Refusal("You were erased from this battle, and may know what its fog hides. Leave it to another.")
        if side in battle.free_sides and battle.invited not in (None, actor.id):
            raise Refusal(f"{name} is being kept for {table.name(battle.invited)}.")
        if battle.blemishes and not self.confirmed:
            raise NeedsConfirmation(
                f"This battle has had {battle.blemishes}. Play {name} all the same?", f"Play {name}"
            )
        if holders := people_of(table, side):
            chips = chips_in_hand(table, actor.id)
            wish = f"share side {name}" + (f", and bring it {counted(chips, 'Action Chip')}" if chips else "")
            require_one_of(holders, actor, wish)
            if chips:
                require_other_sides(table, actor, wish)
        elif side not in battle.free_sides and battle.side_had(actor.id) != side:
            require_other_sides(table, actor, f"take over {name}")
        return side

    def apply(self, ctx: ActionContext, plan: Side) -> SideTaken:
        assign_players(ctx, plan, (*people_of(ctx.table, plan), ctx.actor.id))
        ctx.note_discovery()
        return SideTaken(plan, ctx.actor.id)


class HandToComputer(_AboutASide, tag="battle.computer", command="battle computer"):
    """Have the computer play a side: the actor's own, one that no person plays, or as GM any."""

    in_battle = LegalOrder("battle", "level", "confirmed", "overdue")

    level: Level = "veteran"
    confirmed: bool = False
    overdue: bool = False  # its players have let their last reminder pass

    def plan(self, table: Table, actor: Actor) -> Side:
        battle, side = running_battle(table), self.named(table)
        require_unofficial(table, "the computer can't play a side of it")
        name, own, holders = table.side_name(side), battle.side_of(actor.id), people_of(table, side)
        if not (actor.id in table.gms or own == side or (own and (self.overdue or not holders))):
            whose = f"{listed(map(table.name, holders), 'or')}" if holders else "a player of this battle"
            raise Refusal(f"Only {whose} or a GM can hand {name} to the computer.")
        if holders and not self.confirmed:
            raise NeedsConfirmation(f"The computer will play {name} from here on. Hand it over?", f"Hand {name} over")
        wish = f"hand {name} to the computer"
        if own == side:
            require_one_of([user for user in holders if user != actor.id], actor, wish)
        if battle.own_pieces and side in battle.free_sides and table.set_aside:
            earlier = table.set_aside.but(session=table.session)
            require_owners(earlier, actor, (piece for piece in earlier.pieces.values() if piece.side == side), wish)
        return side

    def apply(self, ctx: ActionContext, plan: Side) -> SideTaken:
        return SideTaken(plan, give_to_computer(ctx, plan, self.level))


def give_to_computer(ctx: ActionContext, side: Side, level: Level) -> UserId:
    computer = f"{COMPUTER}-{running_battle(ctx.table).place_of(side) + 1}"
    note_name(ctx, Person(id=computer, name=f"Computer ({level})"))
    others = {piece.id: piece for piece in ctx.table.pieces.values() if piece.side != side}
    ctx.change(orders=ctx.table.orders.known(others))
    assign_players(ctx, side, (computer,), level)
    return computer


def assign_players(ctx: ActionContext, side: Side, players: Sequence[UserId], level: Level | None = None) -> None:
    """The first owns the pieces that are nobody else's. Once both sides are taken, deployment begins."""
    battle = running_battle(ctx.table)
    force = battle.forces[side]
    former = [user for user in dict.fromkeys([*force.former, *force.players]) if user not in players]
    battle = battle.with_force(side, players=players, former=former, level=level)
    ctx.change(battle=battle)
    if players and players[0] not in (*force.players, *force.former) and battle.stage != "fighting":
        lend_chips(ctx, players[0])
    for piece in ctx.table.pieces.values():
        if piece.side == side:
            wanted = player_of(ctx.table, piece)
            stays = piece.owner in players and wanted in force.players  # a team may have shared its pieces out
            ctx.put(piece if stays else piece.but(owner=wanted))
    if battle.stage == "joining" and not battle.free_sides:
        ctx.settle(*ctx.table.waiting(Joining).values())
        ctx.change(battle=battle.but(stage="deploying", invited=None))
        deployment.begin(ctx)
