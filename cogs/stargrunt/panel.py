"""How Stargrunt's orders are offered on a panel."""

from collections.abc import Callable
from typing import Any

from bot.replies.card import Card, FormField
from cogs.shared.wording import applying
from cogs.stargrunt.attacks.support import aim_points
from cogs.stargrunt.movement import mine_warning
from cogs.stargrunt.sheets import situation
from cogs.stargrunt.working import measured
from cogs.turns.choices import (
    ATTACK,
    BUTTON,
    GET_OUT,
    MAIN_BUTTON,
    MORE,
    MOVE,
    TO_HEX,
    Caption,
    HexForm,
    Offer,
    UnitPanel,
    chance_to,
    facing_field,
    offer,
    offered,
    prompt,
    unit_panel,
)
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import counted, listed
from rules.engine.action import Action
from rules.engine.ground.placing import standing
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.layout import Position
from rules.stargrunt.artillery.landing import LandMission
from rules.stargrunt.artillery.request import CallFire, RequestPlan
from rules.stargrunt.close_assault.charge import Charger
from rules.stargrunt.close_assault.order import CloseAssault
from rules.stargrunt.close_assault.plan import CloseAssaultPlan
from rules.stargrunt.close_assault.winning import rough_chance_to_win
from rules.stargrunt.combat.assault import Assault, AssaultPlan
from rules.stargrunt.combat.breach import Breach, BreachPlan
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.odds import AttackOdds
from rules.stargrunt.combat.overrun import Overrun, OverrunPlan
from rules.stargrunt.combat.shot import Shot
from rules.stargrunt.combat.spotting import FireAtMarker, ProbePlan, SpotMarker
from rules.stargrunt.combat.targets import share, shots
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.sight import hex_of, known_enemies
from rules.stargrunt.mines.fields import may_meet_hidden_mines
from rules.stargrunt.models.state import Mission
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.panic import Recover
from rules.stargrunt.morale.rallying import LeavePosition, Rally, TakePosition, Unsuppress
from rules.stargrunt.movement.move import March, MovePlan, MoveUnit, MoveUnitCommand
from rules.stargrunt.movement.passengers import Disembark, DisembarkCommand, Embark, Ride
from rules.stargrunt.movement.travel import Travel
from rules.stargrunt.recovery import Repair, Treat
from rules.stargrunt.tactics import chances
from rules.stargrunt.tactics.charges import worth_of_charge
from rules.stargrunt.turn.command import Transfer
from rules.stargrunt.turn.kept import EndTransfer, TransferredActivation
from rules.stargrunt.turn.passing import Pass
from rules.stargrunt.turn.reaction import ReactionFire, ReactionShot, draws_fire

DASH, COMMAND, MARKERS, ARTILLERY, BREACH = "Combat move…", "Command…", "Markers…", "Artillery…", "Breach…"


def _name(view: TableView, piece: PieceId) -> str:
    return view.pieces[piece].name


def _distance(inches: float, hexes: int | None) -> str:
    """With the hexes, on a map, as its key is in metres."""
    return f"{counted(hexes, 'hex', 'hexes')}, {measured(inches)}" if hexes else measured(inches)


@unit_panel.register
def _unit(unit: Unit, view: TableView) -> UnitPanel:
    state = ", ".join(phrase for phrase in situation(unit) if not phrase.endswith(" used"))
    status = [state, counted(unit.actions_left, "action"), *applying((unit.turn.pursuit, "may follow through"))]
    if unit.riding:
        return UnitPanel(status, HexForm(DisembarkCommand(squad=unit.ref), [TO_HEX._replace(hint="Near its vehicle")]))
    combat = FormField("As a combat move", "combat", options={"no": "No", "yes": "Yes: roll for the distance"})
    form = HexForm(MoveUnitCommand(squad=unit.ref), [TO_HEX, *facing_field(unit), combat])
    hiding = "It is hidden. A move shows it, and a shot may." if unit.stealthy else "It is hidden, until it acts."
    return UnitPanel(status, form, [*applying((unit.hidden, hiding)), *_why_no_shot(view, unit)])


def _why_no_shot(view: TableView, unit: Unit) -> list[str]:
    """For an armed unit on the map with an action and nobody to fire at: what stops its fire at the nearest."""
    if not ((start := hex_of(view, unit)) and unit.actions_left and "fire" in unit.deeds and unit.armament):
        return []
    foes = [foe for foe, _ in sorted(known_enemies(view, unit), key=lambda known: start.distance(known[1]))]
    if not foes:
        return ["No shot from here: no enemy is in sight."]
    causes = []
    for order in (FireAt(shooter=unit.id, target=foes[0].id), *shots(view, unit, foes)):
        try:
            order.plan(view, view.actor)
        except Refusal as refusal:
            causes.append(refusal.cause)
        else:
            return []
    return [f"No shot from here. {causes[0]}."]


@offer.register
def _march(march: March, view: TableView) -> Offer:
    def caption(plan: MovePlan) -> Caption:
        assert plan.route is not None
        # Reaction fire may stop a second move, and who could fire is a secret.
        unsure = draws_fire(view, plan.unit)
        rolls = plan.combat or plan.qualms
        getting_there = chance_to("get there", plan.reaches, estimate=unsure or may_meet_hidden_mines(view, plan.unit))
        odds = [
            *mine_warning(plan.unit, plan.mines, view),
            *applying((unsure, "may draw fire"), (rolls, getting_there)),
        ]
        way = _distance(plan.route.cost, len(plan.route.hexes) - 1)
        words = way if march.waypoints else f"Face {march.facing} · an action"
        return Caption(words, ", ".join(odds))

    given = f"{_name(view, march.unit)} moves on"
    if not march.waypoints:
        return Offer("Turn on the spot…", caption, given=given)
    return Offer(DASH if march.combat else MOVE, caption, Position(hex=march.waypoints[-1], facing=march.facing), given)


@offer.register
def _by_hand(move: MoveUnit, view: TableView) -> Offer:
    def caption(plan: MovePlan) -> Caption:
        ending = "in the open" if move.cover == "none" else f"in {move.cover} cover"
        odds = chance_to("move", plan.reaches if plan.qualms else None)
        return Caption(f"{'Combat' if move.combat else 'Ordinary'} move, ending {ending}", odds)

    return Offer(MOVE, caption, given=f"{_name(view, move.unit)} moves on")


@offer.register
def _disembark(order: Disembark, view: TableView) -> Offer:
    def caption(ride: Ride) -> Caption:
        return Caption("", ", ".join(mine_warning(ride.squad, ride.mines, view)))

    if order.to:
        return Offer(GET_OUT, caption, Position(hex=order.to))
    cover = "no" if order.cover == "none" else order.cover
    return Offer(MOVE, lambda plan: Caption(f"Get out, into {cover} cover"))


def _fire(order: FireAt, plan: Shot, view: TableView) -> Caption:
    odds, target, inches = plan.odds, plan.target, plan.line.inches
    firer = applying((isinstance(order, ReactionShot), f"{plan.shooter.name} at"))
    whom = f"{target.name}'s {target.called(order.figure)}" if order.figure else target.name
    parts = [
        " ".join([*firer, whom]),
        plan.battery.name,
        *([] if inches is None else [_distance(inches, plan.line.hexes)]),
    ]
    return Caption(" · ".join(parts), _effects(odds, target, plan.is_estimate(view)), share(odds, target))


def _effects(odds: AttackOdds, target: Unit, estimate: bool = False) -> str:
    deeds = ("hit", "knock out") if target.driven else ("suppress", "cause casualties")
    shares = odds.success, odds.damage if target.driven else chances.of_a_casualty(odds)
    return ", ".join(chance_to(deed, chance, estimate=estimate) for deed, chance in zip(deeds, shares, strict=True))


def _charge(order: Request, plan: OverrunPlan | AssaultPlan | CloseAssaultPlan, view: TableView) -> Caption:
    """Each chance is of the whole, with the tests on the way."""
    match plan:
        case OverrunPlan(unit, foe, approach) | AssaultPlan(unit, foe, approach):
            words, unsure = f"{'Overrun' if unit.driven else 'Assault'} {foe.name}", may_meet_hidden_mines(view, unit)
            odds = [chance_to("get there", plan.reaches, estimate=unsure), _effects(plan.odds, foe, unsure)]
        case CloseAssaultPlan((Charger(squad, approach), *_), defender):
            words = f"Close-assault {defender.name}, {len(squad.fit)} on {len(defender.fit)}"
            odds = [
                chance_to("win", rough_chance_to_win(plan, view), estimate=True),
                chance_to("fight hand to hand", plan.chances[None], estimate=plan.is_estimate(view)),
            ]
    hexes = len(approach.route.hexes) - 1 if approach.route else None
    return Caption(f"{words} · {_distance(approach.distance or 0, hexes)}", ", ".join(odds), worth_of_charge(plan))


def _breach(order: Breach, plan: BreachPlan, view: TableView) -> Caption:
    holes = plan.holes
    odds = f"{chance_to('open a way through', holes['full'])}, {chance_to('make a small hole', holes['small'])}"
    where = f" wall toward {order.spot}" if plan.spot.wall else ""
    return Caption(f"Breach the {plan.spot.structure}{where}", odds, float(holes["full"]), wall=plan.spot.wall)


def _probe(order: SpotMarker | FireAtMarker, plan: ProbePlan, view: TableView) -> Caption:
    odds = chance_to("learn whether it is real", 1 - order.forecast(view, plan).chances["nothing"])
    verb = "Fire at" if isinstance(order, FireAtMarker) else "Spot"
    return Caption(f"{verb} the marker in {order.hex}", odds, hex=order.hex)


def _unseen_at(view: TableView, order: CallFire) -> str:
    return "a marker" if any(marker.hex == order.aim for marker in markers(view)) else "a minefield"


def _call(order: CallFire, plan: RequestPlan, view: TableView) -> Caption:
    there = listed(piece.name for piece, at in standing(view) if at.hex == order.aim) or _unseen_at(view, order)
    parts = [f"{order.aim} ({there})", order.shell, *applying((order.chits, counted(order.chits, "chit")))]
    forecast = order.forecast(view, plan)
    odds = chance_to("get the guns", forecast.chances["granted"], estimate=forecast.estimate)
    return Caption(" · ".join(parts), odds, hex=order.aim)


def _tested(kind: type[Action[Any]], topic: str, words: Callable[[Any, TableView], str] | str, deed: str) -> None:
    """Register an order whose dice are all tests that it must pass."""

    def caption(order: Action[Any], plan: object, view: TableView) -> Caption:
        odds = chance_to(deed, chances.of_working(view, order, plan))
        return Caption(words if isinstance(words, str) else words(order, view), odds)

    offered(kind, topic, caption)


def _landing(order: LandMission, mission: Mission, view: TableView) -> Caption:
    """No view holds the true aim point, and so whether its caller can see it."""
    odds = chance_to("land on target", chances.of_working(view, order, mission), estimate=True)
    return Caption(f"Land the fire at {aim_points(mission)}", odds)


offered(FireAt, ATTACK, _fire)
for kind in (Overrun, Assault, CloseAssault):
    offered(kind, ATTACK, _charge)
offered(Breach, BREACH, _breach)
offered(SpotMarker, MARKERS, _probe)
offered(FireAtMarker, MARKERS, _probe)
offered(CallFire, ARTILLERY, _call)
offered(Embark, MORE, lambda order, plan, view: f"Board {_name(view, order.vehicle)}")
offered(Travel, MORE, lambda order, plan, view: "Travel: farther, but no fighting" if order.on else "Stop travelling")
offered(LeavePosition, MORE, "Leave its position, with no test")
offered(LandMission, BUTTON, _landing)
offered(Pass, BUTTON, lambda order, plan, view: Caption("Pass", "the enemy goes next. Unlike Done, it uses up no unit"))
offered(EndTransfer, MAIN_BUTTON, lambda order, plan, view: Caption("Done", merit=-1))
_tested(Unsuppress, MAIN_BUTTON, "Unsuppress", "shake off a suppression marker")
_tested(Recover, MAIN_BUTTON, "Recover from panic", "recover")
_tested(Repair, MAIN_BUTTON, "Repair", "get its systems back")
_tested(TakePosition, BUTTON, "Go In Position", "dig in, and be harder to hit")
_tested(Treat, MORE, lambda order, view: f"Treat {_name(view, order.unit)}'s wounded", "save each figure")
_tested(Rally, COMMAND, lambda order, view: f"Rally {_name(view, order.unit)}", "raise its confidence")
_tested(Transfer, COMMAND, lambda order, view: f"Transfer an action to {_name(view, order.to)}", "get through")


@prompt.register
def _reaction(chance: ReactionFire, view: TableView, unit: Piece | None) -> Card:
    cost = "You can fire now, but that uses up the unit's activation, and your side's next go."
    return Card([f"{_name(view, chance.mover)} is moving with both actions. {cost}"], headline="Reaction fire")


@prompt.register
def _transferred(decision: TransferredActivation, view: TableView, unit: Piece | None) -> Card:
    return Card(["Its commander has given it these actions. They don't use up its own activation."])
