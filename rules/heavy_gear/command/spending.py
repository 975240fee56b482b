"""/cp: generating, giving and spending command points."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.core.text import counted, pick
from rules.dice.silhouette import MAX_POOL
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions, OfPiece, Reminder
from rules.engine.ground.placing import stand
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.orders.deferred import Defer
from rules.engine.permissions import controls, require_control, seen_piece
from rules.engine.request import Count
from rules.heavy_gear.command import leaders, points
from rules.heavy_gear.command.leaders import Commander, led_side
from rules.heavy_gear.electronics import comms
from rules.heavy_gear.electronics.comms import Transmission
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.state import battlefield, change_command
from rules.heavy_gear.turn import acting, interrupts, sequence
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.turn.interrupts import BETWEEN_UNITS
from rules.heavy_gear.units import crew, finding, readiness
from rules.map.hexes import Facing
from rules.map.names import parse_facing

_SYNONYMS = {"die": "dice", "defense": "defence", "extra action": "action", "act early": "early"}
_REQUESTED = ("early", "action", "pivot")  # out of turn, these wait until the unit now acting is done
_GAINS = {"dice": "bought_dice", "action": "bought_actions", "defence": "braced"}


@dataclass(frozen=True)
class PointsGenerated(InSight):
    """A leader has traded an action for Leadership points."""

    leader: Fighter
    points: int

    def named(self) -> Mentions:
        return [self.leader]


@dataclass(frozen=True)
class PointsGiven(InSight):
    """A leader has handed out points, or tried to."""

    leader: Fighter
    piece: Fighter
    count: int
    sent: Transmission | None

    def named(self) -> Mentions:
        return self.leader, self.piece


@dataclass(frozen=True)
class PointsUsed(OfPiece[Fighter]):
    """Points have bought something for a piece."""

    use: str
    count: int
    facing: Facing | None = None


class GeneratePointsCommand(Command, tag="GeneratePoints"):
    """/cp generate, as typed."""

    side: Side | None = None

    def resolve(self, ctx: ActionContext) -> "GeneratePoints":
        _require_addenda(ctx.table)
        return GeneratePoints(side=self.side or led_side(ctx.table, ctx.actor, battlefield(ctx.table).commands))


class GeneratePoints(Action[Fighter], tag="hg.generate", command="cp generate"):
    """A side's leader spends an action for the round's Leadership points."""

    in_battle = LegalOrder()

    side: Side

    def pieces(self, table: Table) -> list[Piece]:
        chief = leaders.commander(table, self.side)
        return [chief.piece] if chief else []

    def plan(self, table: Table, actor: Actor) -> Fighter:
        _require_addenda(table)
        leader = _commander(table, self.side).piece
        require_control(table, actor, leader)
        if not leaders.is_group(table, self.side):
            least = rules_of(table).command.group_size
            raise Refusal(f"{leader.name} has too few in action to generate points. A group is {least} or more.")
        if battlefield(table).command(self.side).lcp is not None:
            raise Refusal(f"{leader.name} has generated this round's points already. Hand them out with /cp give.")
        if not leaders.pool(table, leader, "Leadership"):
            raise Refusal(f"{leader.name}'s Leadership comes to 0, so the action would buy nothing. Keep it.")
        readiness.require_action(table, leader)
        return leader

    def asides(self, table: Table, plan: Fighter) -> list[Reminder]:
        return [Reminder("Command points are generated as a round opens.")] if plan.turn.actions_taken else []

    def apply(self, ctx: ActionContext, plan: Fighter) -> PointsGenerated:
        with acting.action(ctx, plan) as leader:
            generated = leaders.pool(ctx.table, leader, "Leadership")
            change_command(ctx, self.side, lcp=generated)
        return PointsGenerated(leader, generated)


class GivePointsCommand(Command, tag="GivePoints"):
    """/cp give, as typed."""

    piece: str = ""
    count: Count = 1

    def resolve(self, ctx: ActionContext) -> "GivePoints":
        _require_addenda(ctx.table)
        return GivePoints(piece=finding.placed(ctx, self.piece).id, count=self.count)


class GivePoints(Action[tuple[Fighter, Fighter]], tag="hg.give", command="cp give"):
    """A leader hands Leadership points to one of the group. From vehicle to vehicle that needs comms."""

    in_battle = LegalOrder("count")

    piece: PieceId
    count: Count = 1

    def plan(self, table: Table, actor: Actor) -> tuple[Fighter, Fighter]:
        _require_addenda(table)
        piece = seen_piece(table, actor, self.piece, Fighter)
        chief, command = _commander(table, piece.side), battlefield(table).command(piece.side)
        leader, holder = chief.piece, crew.operator(table, piece)
        if not controls(table, actor.id, leader):
            raise Refusal("Only the leader's owner hands out command points.")
        crew.require_able(table, piece)
        if piece.id == leader.id:
            raise Refusal("A leader can't use the points that it generates. Give them to somebody else in the group.")
        if (command.lcp or 0) < self.count:
            way = "Give fewer." if command.lcp else "/cp generate makes more, once a round."
            raise Refusal(f"{leader.name} has {counted(command.lcp or 0, 'command point')} to hand out. {way}")
        if holder.turn.lcp_received + self.count > chief.leadership:
            had = f"{piece.name} has had {holder.turn.lcp_received} this round"
            raise Refusal(f"One character gets at most the leader's Leadership level, {chief.leadership}, and {had}.")
        if leader.by_radio and piece.by_radio:
            readiness.require_comms(leader)
            readiness.require_comms(piece)
            if command.unreached.count(holder.id) >= rules_of(table).comms.tries:
                raise Refusal(
                    f"{leader.name} couldn't reach {piece.name} this round, and can't try again until the next."
                )
        return leader, piece

    def apply(self, ctx: ActionContext, plan: tuple[Fighter, Fighter]) -> PointsGiven:
        leader, piece = ctx.involve(plan[0]), plan[1]
        sent = None
        if leader.by_radio and piece.by_radio:
            sent = comms.transmit(ctx, leader, "points")
        command, holder = battlefield(ctx.table).command(piece.side), crew.operator(ctx.table, piece)
        if sent and not sent.through:
            change_command(ctx, piece.side, unreached=(*command.unreached, holder.id))
        else:
            change_command(ctx, piece.side, lcp=(command.lcp or 0) - self.count)
            turn = holder.turn
            ctx.put(holder.this_turn(lcp=turn.lcp + self.count, lcp_received=turn.lcp_received + self.count))
        return PointsGiven(leader, piece, self.count, sent)


class SpendPointsCommand(Command, tag="SpendPoints"):
    """/cp spend, as typed."""

    use: str
    piece: str | None = None
    count: Count = 1
    facing: str | None = None

    def resolve(self, ctx: ActionContext) -> "SpendPoints":
        use, facing = _read_use(ctx.table, self.use), parse_facing(self.facing) if self.facing else None
        return SpendPoints(use=use, piece=finding.own(ctx, self.piece, "piece").id, count=self.count, facing=facing)


class SpendingPlan(NamedTuple):
    """What a piece is to pay."""

    piece: Fighter
    price: int
    caller: Fighter | None  # its leader, if only initiative points would do and they must first get through jamming


class SpendPoints(CombatAction[SpendingPlan], tag="hg.spend", command="cp spend"):
    """Spend command points on one of the uses in `points.prices`."""

    in_battle = LegalOrder("count", "facing")

    use: str
    piece: PieceId
    count: Count = 1
    facing: Facing | None = None  # for a pivot on a map; with none, its next turn there is free

    def performers(self, table: Table) -> list[Piece]:
        return self.pieces(table) if self.use in _REQUESTED else []

    def out_of_turn(self, table: Table, actor: Actor) -> Action[Any] | None:
        if self.use == "pivot" and not self.facing and table.map and self.piece in table.map.positions:
            raise Refusal("Out of turn, a pivot needs its new facing. Give facing.")
        return Defer.of(self.piece, self, BETWEEN_UNITS) if self.use in _REQUESTED else None

    def plan(self, table: Table, actor: Actor) -> SpendingPlan:
        if _read_use(table, self.use) == "reroll":
            raise Refusal("Use /cp spend use:reroll, or the Re-roll a die button under the roll.")
        piece = readiness.own_unit(table, actor, self.piece)
        price = points.prices(table)[self.use] * self.count
        if self.use == "dice" and self.count >= MAX_POOL:
            raise Refusal(f"A Silhouette pool holds {MAX_POOL} dice at most. Buy fewer.")
        self._require_sense(table, piece)
        chief = leaders.commander(table, piece.side)
        now, if_reached = (sum(points.available(table, p)) for p in (piece, piece.this_turn(comms_passed=("points",))))
        if chief and chief.piece.by_radio and now < price <= if_reached:
            comms.require_try(table, chief.piece, piece, "points")
            return SpendingPlan(piece, price, chief.piece)
        points.require_points(table, piece, price)
        return SpendingPlan(piece, price, None)

    def apply(self, ctx: ActionContext, plan: SpendingPlan) -> PointsUsed | Transmission:
        piece = plan.piece
        if plan.caller:
            sent = comms.contact(ctx, plan.caller, piece, "points")
            if not sent.through:
                return sent
            ctx.tell(sent)
        points.pay_points(ctx, piece, plan.price)
        if gain := _GAINS.get(self.use):
            # Dice follow the pilot out of the vehicle; the rest are the unit's.
            holder = crew.operator(ctx.table, piece) if self.use == "dice" else ctx.latest(piece)
            ctx.put(holder.this_turn(**{gain: getattr(holder.turn, gain) + self.count}))
        if self.use == "pivot" and isinstance(piece, Vehicle) and (at := ctx.table.position(piece)):
            driving = ctx.latest(piece).driving.but(entry_facing=self.facing or at.facing, paid_to_turn=not self.facing)
            stand(ctx, ctx.put(ctx.latest(piece).but(driving=driving)), at.but(facing=self.facing or at.facing))
        interrupts.interrupt(ctx, piece, self.use)
        return PointsUsed(piece, self.use, self.count, self.facing)

    def _require_sense(self, table: Table, piece: Fighter) -> None:
        if self.facing and not (self.use == "pivot" and piece.driven and table.position(piece)):
            raise Refusal("A facing is for the pivot of a vehicle on the map. Leave it out.")
        if self.use == "pivot" and (at := table.position(piece)) and at.facing:
            sides, most = at.facing.turns_to(self.facing) if self.facing else 3, rules_of(table).command.pivot_degrees
            if 60 * sides > most:
                raise Refusal(f"A pivot turns {most}° at most here. Give a facing within that of {at.facing}.")
        if self.use == "early" and piece.id in table.turns.done:
            raise Refusal(f"{piece.name} has had its turn this round. A point can buy it an action instead.")
        if self.use == "early" and interrupts.is_ready(table, piece):
            raise Refusal(f"It is {piece.name}'s turn anyway. Keep the point.")


def _read_use(table: Table, typed: str) -> str:
    uses = points.prices(table)
    return pick(_SYNONYMS.get(typed.lower(), typed), uses, "use of a point at this table")


def _require_addenda(table: Table) -> None:
    if sequence.by_leaders(table):
        raise Refusal(
            "Under the tactical rules points come from /combat initiative, and any vehicle can /cp spend them."
        )


def _commander(table: Table, side: Side) -> Commander:
    chief = leaders.commander(table, side)
    if chief is None:
        raise Refusal(f"Side {table.side_name(side)} has no leader in action. Name one with /cp leader.")
    return chief
