"""/cp: naming leaders, and generating, giving and spending command points."""

from dataclasses import dataclass

from rules.core.piece import Side
from rules.core.refusals import NeedsChoice, Refusal
from rules.core.text import counted, pick
from rules.dice.silhouette import MAX_POOL
from rules.engine import names
from rules.engine.action import Action
from rules.engine.permissions import controls, require_control, require_gm
from rules.engine.request import Count
from rules.engine.scene import Reminder, Scene
from rules.engine.state import Table
from rules.heavy_gear.command import leaders, points
from rules.heavy_gear.command.leaders import Commander
from rules.heavy_gear.electronics import comms
from rules.heavy_gear.electronics.comms import Transmission
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import acting, crew

# What each text lets a point buy, and its price.
USES: dict[str, dict[str, int]] = {
    "addenda": {"dice": 1, "reroll": 1, "action": 2},
    "tactical": {"early": 1, "action": 1, "defence": 1, "pivot": 1},
}
_SYNONYMS = {"die": "dice", "defense": "defence", "extra action": "action", "act early": "early"}
_GAINS = {"dice": "bought_dice", "action": "bought_actions", "defence": "braced"}


@dataclass(frozen=True)
class LeaderNamed:
    leader: Fighter
    assistant: Fighter | None


@dataclass(frozen=True)
class PointsGenerated:
    leader: Fighter
    points: int


@dataclass(frozen=True)
class PointsGiven:
    leader: Fighter
    piece: Fighter
    count: int
    sent: Transmission | None


@dataclass(frozen=True)
class PointsUsed:
    piece: Fighter
    use: str
    count: int


def led_side(scene: Scene, sides: list[Side], field: str = "side") -> Side:
    """The one of `sides` whose commander the actor controls, with their own before those that they merely can."""
    chiefs = {side: chief.piece for side in sides if (chief := leaders.commander(scene.table, side))}
    mine = [side for side, chief in chiefs.items() if controls(scene.table, scene.actor.id, chief)]
    mine = [side for side in mine if chiefs[side].owner == scene.actor.id] or mine
    if len(mine) > 1:
        raise NeedsChoice("For which side?", field, {side: scene.table.side_name(side) for side in mine})
    if not mine:
        raise Refusal("That is for a side's leader, and you have none that can. Name one with /cp leader.")
    return mine[0]


class NameLeader(Action, tag="NameLeader"):
    piece: str
    assistant: str | None = None

    @property
    def command(self) -> str:
        return "cp leader"

    def run(self, scene: Scene) -> LeaderNamed:
        leader = self._member(scene, self.piece, "piece")
        assistant = self._member(scene, self.assistant, "assistant") if self.assistant else None
        if assistant and not sequence.by_leaders(scene.table):
            raise Refusal(
                "The addenda have no assistant leader. Leave assistant out, or name a new leader when needed."
            )
        if assistant and (assistant.side != leader.side or assistant.id == leader.id):
            raise Refusal(f"The assistant is another piece on {leader.name}'s side. Name one.")
        command = scene.table.battlefield.command(leader.side)
        if sequence.by_leaders(scene.table) and command.tcp is not None and not leaders.leads(scene.table, leader):
            require_gm(scene, f"make {leader.name} the leader in mid-combat, outside the line of succession")
        # A pilot stays the leader when they dismount.
        chief = crew.operator(scene.table, leader).id
        second = crew.operator(scene.table, assistant).id if assistant else command.assistant
        scene.change_command(leader.side, leader=chief, assistant=None if second == chief else second)
        if scene.table.round:
            leaders.draw_tactical_points(scene)
        for side, enemy in scene.table.battlefield.commands.items():  # who bid against a lesser leader's Tactics
            if enemy.bid is not None:
                earned = max(0, enemy.bid - leaders.enemy_tactics(scene.table, side))
                scene.change_command(side, icp=min(enemy.icp, earned))
        if assistant and assistant.hidden and not leader.hidden:
            scene.overlook(assistant)
            assistant = None
        return LeaderNamed(leader, assistant)

    def _member(self, scene: Scene, typed: str, field: str) -> Fighter:
        """A group names its leader, so anybody with a piece on that side may."""
        piece = acting.named(scene, typed, field)
        if not any(controls(scene.table, scene.actor.id, member) for member in crew.units(scene.table, piece.side)):
            require_control(scene, piece)
        crew.require_able(scene.table, piece)
        return piece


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


class GeneratePoints(Action, tag="GeneratePoints"):
    side: Side | None = None

    @property
    def command(self) -> str:
        return "cp generate"

    def run(self, scene: Scene) -> PointsGenerated:
        _require_addenda(scene.table)
        side = self.side or led_side(scene, list(scene.table.battlefield.commands))
        leader = scene.involve(_commander(scene.table, side).piece)
        require_control(scene, leader)
        if not leaders.is_group(scene.table, side):
            raise Refusal(f"{leader.name} is alone, and a lone character generates no points. A group is two or more.")
        if scene.table.battlefield.command(side).lcp is not None:
            raise Refusal(f"{leader.name} has generated this round's points already. Hand them out with /cp give.")
        if not leaders.pool(scene.table, leader, "Leadership"):
            raise Refusal(f"{leader.name}'s Leadership comes to 0, so the action would buy nothing. Keep it.")
        if leader.turn.actions_taken:
            scene.tell(Reminder("Leadership points are generated as a round opens."))
        with acting.action(scene, leader) as leader:
            generated = leaders.pool(scene.table, leader, "Leadership")
            scene.change_command(side, lcp=generated)
        return PointsGenerated(leader, generated)


class GivePoints(Action, tag="GivePoints"):
    piece: str = ""
    count: Count = 1

    @property
    def command(self) -> str:
        return "cp give"

    def run(self, scene: Scene) -> PointsGiven:
        table = scene.table
        _require_addenda(table)
        piece = scene.involve(crew.unit(table, names.existing(table, scene.actor.id, self.piece, Fighter)))
        chief, command = _commander(table, piece.side), table.battlefield.command(piece.side)
        if not controls(table, scene.actor.id, chief.piece):
            raise Refusal("Only the leader's owner hands out Leadership points.")
        leader, holder = scene.involve(chief.piece), crew.operator(table, piece)
        crew.require_able(table, piece)
        if piece.id == leader.id:
            raise Refusal("A leader can't use Leadership points. Give them to somebody else in the group.")
        if (command.lcp or 0) < self.count:
            way = "Give fewer." if command.lcp else "/cp generate makes more, once a round."
            raise Refusal(f"{leader.name} has {counted(command.lcp or 0, 'Leadership point')} to give. {way}")
        if holder.turn.lcp_received + self.count > chief.leadership:
            had = f"{piece.name} has had {holder.turn.lcp_received} this round"
            raise Refusal(f"One character gets at most the leader's Leadership level, {chief.leadership}, and {had}.")
        sent = self._send(scene, leader, piece)
        if sent and not sent.through:
            scene.change_command(piece.side, unreached=(*command.unreached, holder.id))
        else:
            scene.change_command(piece.side, lcp=(command.lcp or 0) - self.count)
            holder = scene.latest(holder)
            scene.put(
                holder.this_turn(lcp=holder.turn.lcp + self.count, lcp_received=holder.turn.lcp_received + self.count)
            )
        return PointsGiven(leader, piece, self.count, sent)

    def _send(self, scene: Scene, leader: Fighter, piece: Fighter) -> Transmission | None:
        """From vehicle to vehicle, points need comms."""
        if not (isinstance(leader, Vehicle) and isinstance(piece, Vehicle)):
            return None
        acting.require_system(leader, "comms")
        acting.require_system(piece, "comms")
        if crew.operator(scene.table, piece).id in scene.table.battlefield.command(piece.side).unreached:
            raise Refusal(f"{leader.name} couldn't reach {piece.name} this round, and can't try again until the next.")
        return comms.transmit(scene, leader, "points")


def read_use(table: Table, typed: str) -> str:
    return pick(
        _SYNONYMS.get(typed.lower(), typed), USES[table.settings.command_points], "use of a point at this table"
    )


class SpendPoints(Action, tag="SpendPoints"):
    use: str
    piece: str | None = None
    count: Count = 1

    @property
    def command(self) -> str:
        return "cp spend"

    def run(self, scene: Scene) -> PointsUsed | Transmission:
        use = read_use(scene.table, self.use)
        if use == "reroll":
            raise Refusal("Use /cp spend use:reroll, or the Re-roll a die button under the roll.")
        piece = acting.fighter(scene, self.piece, "piece")
        sequence.open_combat(scene)
        price = USES[scene.table.settings.command_points][use] * self.count
        if use == "dice" and self.count >= MAX_POOL:
            raise Refusal(f"A Silhouette pool holds {MAX_POOL} dice at most. Buy fewer.")
        if sent := self._reach(scene, piece, price):
            if not sent.through:
                return sent
            scene.tell(sent)
        points.pay_points(scene, piece, price)
        if gain := _GAINS.get(use):
            # Dice follow the pilot out of the vehicle; the rest are the unit's.
            holder = crew.operator(scene.table, piece) if use == "dice" else scene.latest(piece)
            scene.put(holder.this_turn(**{gain: getattr(holder.turn, gain) + self.count}))
        return PointsUsed(piece, use, self.count)

    def _reach(self, scene: Scene, piece: Fighter, price: int) -> Transmission | None:
        """When only initiative points would do and the leader is jammed, the leader tries to get through."""
        table, chief = scene.table, leaders.commander(scene.table, piece.side)
        if chief is None or sum(points.available(table, piece)) >= price or not isinstance(chief.piece, Vehicle):
            return None
        if sum(points.available(table, piece.this_turn(comms_passed=("points",)))) < price:
            return None
        comms.require_try(table, chief.piece, piece, "points")
        return comms.contact(scene, chief.piece, piece, "points")
