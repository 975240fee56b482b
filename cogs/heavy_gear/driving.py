"""How a vehicle's move on a map is offered, and how it reads."""

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.heavy_gear.attacks.hits import hit_card
from cogs.heavy_gear.journeys import HALTS, dangers, ended, move_card, path_preview, points_name, route
from cogs.heavy_gear.movement import effect
from cogs.heavy_gear.panel.captions import TURN
from cogs.heavy_gear.sheets import stance
from cogs.shared.dice import check_line
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import MORE, MOVE, Caption, Offer, offer
from rules.engine.ground.placing import layout
from rules.engine.view import TableView
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import destinations
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.routes import Router
from rules.heavy_gear.movement.travel import DrivePlan, Drove, Skidded
from rules.map.layout import Position


def by_road(view: TableView, vehicle: Vehicle) -> str:
    """What it has left if it keeps to the road that it is on, where that is more."""
    router, at = Router(view, vehicle), view.position(vehicle)
    more = router.left(on_road=True) > router.left(on_road=False)
    return f", {router.left(on_road=True)} by road" if more and at and layout(view).terrain.has_road(at.hex) else ""


@describe.register
def _drove(drove: Drove, view: TableView) -> Card:
    piece, (*passed, end) = drove.piece, drove.path
    spent = bold(f"{drove.cost} {points_name(view)}")
    onward = Drive(piece=piece.id, waypoints=(drove.goal,)) if drove.goal and drove.left else None
    verb = "moves to" if passed else "is hull-down at" if piece.hull_down else "stands at"
    return move_card(view, drove, onward, cost=drove.cost, facing=drove.facing).but(
        headline=ended(view, piece, end, verb, drove.facing),
        lines=[
            *([HALTS[drove.halt]] if drove.halt else []),
            f"{spent} spent, {drove.left} left{by_road(view, piece)} · {effect(piece, view)}",
            *applying((piece.top_speed and not piece.driving.at_top, "It goes at top speed from next round.")),
        ],
        working=[*applying((passed, route(drove.path))), sentence(stance(piece))],
    )


@describe.register
def _previewed(plan: DrivePlan, view: TableView) -> Card:
    vehicle, path, router = plan.vehicle, plan.path, plan.router
    left = router.left(on_road=router.on_road(path))
    return path_preview(view, vehicle, path.hexes, router.reachable()).but(
        headline=f"{vehicle.name} would {'move to' if path.steps[1:] else 'stand at'} {path.end}, facing {path.facing}",
        lines=[f"{bold(f'{plan.cost} of its {left} {points_name(view)}')}, in {vehicle.current_mode} mode"],
    )


@describe.register
def _skidded(skid: Skidded, view: TableView) -> Card:
    name, roll = skid.piece.name, check_line(f"{skid.piece.name}: Piloting", skid.check, skid.threshold)
    if skid.aftermath:
        crash = hit_card(f"{name} crashes", skid.aftermath, skid.damage)
        return crash.but(working=[roll, *crash.working])
    headline = f"{name} holds the turn" if skid.held else f"{name} skids in the turn"
    return Card(headline=headline, working=[roll], accent=Accent.of(skid.held))


@offer.register
def _drive(drive: Drive, view: TableView) -> Offer:
    def caption(plan: DrivePlan) -> Caption:
        words = _drive_words(drive, f"{plan.cost} {points_name(view)}")
        return Caption(words, dangers(view, drive, plan, plan.vehicle, plan.path.hexes))

    def found() -> DrivePlan | None:
        vehicle = view.get(drive.piece, Vehicle)
        assert vehicle is not None
        listed = destinations.drives(view, vehicle).get(drive.waypoints[-1])
        return listed.plan(view) if listed and listed.order is drive else None

    if not drive.waypoints:
        return Offer(TURN if drive.facing else MORE, caption)
    to = Position(hex=drive.waypoints[-1], facing=drive.facing)
    return Offer(MOVE, caption, to, f"{view.pieces[drive.piece].name} goes on to {to.hex}", found)


def _drive_words(drive: Drive, cost: str) -> str:
    if drive.waypoints:
        return f"{cost} in {drive.mode} mode" if drive.mode else cost
    if drive.facing:
        return f"Face {drive.facing} · {cost}"
    if drive.hull_down is not None:
        return f"{'Go hull-down, behind cover' if drive.hull_down else 'Rise from hull-down'} · {cost}"
    if drive.top is not None:
        return "Go to top speed from next round" if drive.top else "Drop back from top speed"
    return f"Change to {drive.mode} mode"
