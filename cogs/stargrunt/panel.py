"""How Stargrunt's orders are offered on a panel."""

from bot.replies.card import Card, FormField
from cogs.shared.dice import whole_percent
from cogs.shared.wording import applying
from cogs.stargrunt.sheets import situation
from cogs.stargrunt.support import aim_points
from cogs.stargrunt.working import measured
from cogs.turns.choices import (
    ATTACK,
    BUTTON,
    MAIN_BUTTON,
    MORE,
    MOVE,
    Caption,
    HexForm,
    caption,
    destination,
    facing_field,
    hex_form,
    offered,
    order_words,
    prompt,
    readiness,
    topic,
)
from rules.core.piece import Piece, PieceId
from rules.core.text import counted, listed
from rules.engine.ground.placing import standing
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.layout import Position
from rules.stargrunt.artillery.landing import LandMission, due_missions
from rules.stargrunt.artillery.request import CallFire
from rules.stargrunt.close_assault.charge import Charger
from rules.stargrunt.close_assault.order import CloseAssault, CloseAssaultPlan
from rules.stargrunt.combat.assault import Assault, AssaultPlan
from rules.stargrunt.combat.breach import Breach
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.overrun import Overrun, OverrunPlan
from rules.stargrunt.combat.shot import Shot
from rules.stargrunt.combat.spotting import FireAtMarker, SpotMarker
from rules.stargrunt.combat.targets import share
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.panic import Recover
from rules.stargrunt.morale.rallying import LeavePosition, Rally, TakePosition, Unsuppress
from rules.stargrunt.movement.move import March, MovePlan, MoveUnit, MoveUnitCommand
from rules.stargrunt.movement.passengers import Disembark, DisembarkCommand, Embark
from rules.stargrunt.movement.travel import Travel
from rules.stargrunt.recovery import Repair, Treat
from rules.stargrunt.tactics.ploys import worth_of_charge
from rules.stargrunt.turn.command import Transfer
from rules.stargrunt.turn.kept import EndTransfer, TransferredActivation
from rules.stargrunt.turn.passing import Pass
from rules.stargrunt.turn.reaction import ReactionFire, ReactionShot, draws_fire

DASH, COMMAND, MARKERS, ARTILLERY, BREACH = "Combat move…", "Command…", "Markers…", "Artillery…", "Breach…"


def _name(view: TableView, piece: PieceId) -> str:
    return view.pieces[piece].name


@readiness.register
def _readiness(unit: Unit, view: TableView) -> list[str]:
    state = ", ".join(phrase for phrase in situation(unit) if not phrase.endswith(" used"))
    return [state, counted(unit.actions_left, "action"), *applying((unit.turn.pursuit, "may follow through"))]


@hex_form.register
def _hex_form(unit: Unit, view: TableView) -> HexForm:
    hexes = FormField("Hex", "to", hint="Such as K7, or waypoints: K7 M6", required=True)
    if unit.riding:
        return HexForm(DisembarkCommand(squad=unit.ref), [hexes._replace(hint="Within 6″ of its vehicle")])
    combat = FormField("As a combat move", "combat", options={"no": "No", "yes": "Yes: roll for the distance"})
    return HexForm(MoveUnitCommand(squad=unit.ref), [hexes, *facing_field(unit), combat])


@destination.register
def _marched_to(march: March) -> Position | None:
    return Position(hex=march.waypoints[-1], facing=march.facing) if march.waypoints else None


@destination.register
def _left_for(order: Disembark) -> Position | None:
    return Position(hex=order.to) if order.to else None


@topic.register
def _march_topic(march: March, view: TableView) -> str:
    return "Turn on the spot…" if not march.waypoints else DASH if march.combat else MOVE


@caption.register
def _march(march: March, plan: MovePlan, view: TableView) -> Caption:
    assert plan.route is not None
    if not march.waypoints:
        return Caption(f"Face {march.facing} · an action")
    # Reaction fire may stop a second move, and who could fire is a secret.
    unsure = draws_fire(view, plan.unit)
    chance = applying((unsure or plan.reaches < 1, f"{'~' * unsure}{whole_percent(plan.reaches)} to get there"))
    return Caption(", ".join([measured(plan.route.cost), *chance]))


@order_words.register(March)
@order_words.register(MoveUnit)
def _second_move(move: March | MoveUnit, view: TableView) -> str:
    return f"{_name(view, move.unit)} moves on"


@caption.register
def _fire(order: FireAt, plan: Shot, view: TableView) -> Caption:
    odds, target, inches = plan.odds, plan.target, plan.line.inches
    firer = applying((isinstance(order, ReactionShot), f"{plan.shooter.name} at"))
    parts = [" ".join([*firer, target.name]), plan.battery.name, *([] if inches is None else [measured(inches)])]
    about = "~" * plan.is_estimate(view)
    chance, effect = (odds.damage, "knock out") if target.driven else (odds.success, "suppress")
    return Caption(" · ".join([*parts, f"{about}{whole_percent(chance)} to {effect}"]), share(odds, target))


@caption.register(Overrun)
@caption.register(Assault)
@caption.register(CloseAssault)
def _charge(order: Request, plan: OverrunPlan | AssaultPlan | CloseAssaultPlan, view: TableView) -> Caption:
    match plan:
        case OverrunPlan(_, squad, approach):
            words = f"Overrun {squad.name}"
        case AssaultPlan(_, vehicle, approach):
            words = f"Assault {vehicle.name}"
        case CloseAssaultPlan((Charger(squad, approach), *_), defender):
            words = f"Close-assault {defender.name}, {len(squad.fit)} on {len(defender.fit)}"
    about = "~" * (isinstance(plan, CloseAssaultPlan) and plan.is_estimate(view))
    parts = [words, measured(approach.distance or 0), f"{about}{whole_percent(plan.reaches)} to get there"]
    return Caption(" · ".join(parts), worth_of_charge(plan))


def _by_hand(move: MoveUnit, view: TableView) -> str:
    ending = "in the open" if move.cover == "none" else f"in {move.cover} cover"
    return f"{'Combat' if move.combat else 'Ordinary'} move, ending {ending}"


def _rally(order: Rally, view: TableView) -> str:
    return f"Rally {_name(view, order.unit)}"


def _breach(order: Breach, view: TableView) -> str:
    return f"Breach the wall toward {order.spot}" if order.spot else f"Breach {order.structure}"


def _call(order: CallFire, view: TableView) -> str:
    there = listed(piece.name for piece, at in standing(view) if at.hex == order.aim) or "a marker"
    return " · ".join([f"{order.aim} ({there})", order.shell, *applying((order.chits, counted(order.chits, "chit")))])


def _landing(order: LandMission, view: TableView) -> str:
    return f"Land the fire at {aim_points(next(it for it in due_missions(view) if it.id == order.mission))}"


for kind in (FireAt, Overrun, Assault, CloseAssault):
    topic.register(kind, lambda order, view: ATTACK)
offered(MoveUnit, MOVE, _by_hand)
offered(
    Disembark,
    MOVE,
    lambda order, view: "getting out" if order.to else f"Get out, into {order.cover} cover".replace("none", "no"),
)
offered(Embark, MORE, lambda order, view: f"Board {_name(view, order.vehicle)}")
offered(Travel, MORE, lambda order, view: "Travel: twice as far, but no fighting" if order.on else "Stop travelling")
offered(Unsuppress, BUTTON, "Unsuppress")
offered(Recover, BUTTON, "Recover from panic")
offered(Repair, BUTTON, "Repair")
offered(TakePosition, BUTTON, "Go In Position")
offered(LeavePosition, MORE, "Leave its position, with no test")
offered(Treat, MORE, lambda order, view: f"Treat the wounded of {_name(view, order.unit)}")
offered(Rally, COMMAND, _rally)
offered(Transfer, COMMAND, lambda order, view: f"Transfer an action to {_name(view, order.to)}")
offered(SpotMarker, MARKERS, lambda order, view: f"Spot the marker in {order.hex}")
offered(FireAtMarker, MARKERS, lambda order, view: f"Fire at the marker in {order.hex}")
offered(Breach, BREACH, _breach)
offered(CallFire, ARTILLERY, _call)
offered(LandMission, BUTTON, _landing)
offered(Pass, BUTTON, "Pass")
offered(EndTransfer, MAIN_BUTTON, "Done")


@prompt.register
def _reaction(chance: ReactionFire, view: TableView, unit: Piece | None) -> Card:
    line = (
        f"{_name(view, chance.mover)} is moving with both actions. A shot takes a unit's activation, and your next go."
    )
    return Card([line], headline="Reaction fire")


@prompt.register
def _transferred(decision: TransferredActivation, view: TableView, unit: Piece | None) -> Card:
    return Card(["Its commander has given it these actions. They don't use up its own activation."])
