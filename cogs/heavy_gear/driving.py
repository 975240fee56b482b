"""How a vehicle's move on a map reads."""

from collections.abc import Collection

from bot.pictures.map.picture import Trail
from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.deeds import Move
from bot.replies.markup import bold
from cogs.heavy_gear.attacks.hits import hit_card
from cogs.heavy_gear.movement import effect
from cogs.heavy_gear.sheets import stance
from cogs.map.showing import SHOW_MAP
from cogs.shared.dice import check_line
from cogs.shared.map_picture import close_up, drawing
from cogs.shared.wording import applying, sentence
from rules.engine.ground.placing import layout
from rules.engine.view import TableView
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.routes import Router, points_per_mp
from rules.heavy_gear.movement.travel import DrivePlan, Drove, Halt, SeenMoving, Skidded
from rules.heavy_gear.units import crew
from rules.map.hexes import Facing, Hex

HALTS: dict[Halt, str] = {
    "asked": "It runs into saturation fire, and goes on afterwards if it can.",
    "pinned": "Saturation fire keeps them in cover for this round.",
    "sighting": "It stops: a new enemy is in sight.",
    "blocked": "It stops short: the next hex is full.",
    "hit": "The hit ends the move there.",
    "skid": "The turn goes wrong, and it stops there.",
    "watched": "An enemy has a shot at it. It goes on afterwards, if it can.",
}


def route(hexes: tuple[Hex, ...]) -> str:
    return " ".join(map(str, hexes))


def points_name(view: TableView) -> str:
    """A movement point buys one clear hex only at the tactical scale."""
    return "MP" if points_per_mp(view) == 1 else "hex-widths"


def ended(view: TableView, piece: Fighter, place: Hex, verb: str, facing: Facing | None = None) -> str:
    """A move's headline, which is another for a piece that was put out of action on the way."""
    if crew.disabled(view, piece):
        return f"{piece.name} goes down at {place}"
    return f"{piece.name} {verb} {place}" + (f", facing {facing}" if facing else "")


def path_preview(view: TableView, piece: Fighter, hexes: tuple[Hex, ...], reach: Collection[Hex]) -> Card:
    """The picture of a move that is yet to be made, with all that is in reach."""
    trail = Trail(hexes, layout(view).sides.index(piece.side))
    return Card(
        working=[route(hexes), "The bright hexes are in reach this round."],
        drawing=drawing(view, piece, trails=(trail,), shots=(), reach=set(reach), around={*reach, *hexes}),
    )


def by_road(view: TableView, vehicle: Vehicle) -> str:
    """What it has left if it keeps to the road that it is on, where that is more."""
    router, at = Router(view, vehicle), view.position(vehicle)
    more = router.left(on_road=True) > router.left(on_road=False)
    return f", {router.left(on_road=True)} by road" if more and at and layout(view).terrain.has_road(at.hex) else ""


@describe.register
def _drove(drove: Drove, view: TableView) -> Card:
    piece, (*passed, end) = drove.piece, drove.path
    buttons, spent = [SHOW_MAP], bold(f"{drove.cost} {points_name(view)}")
    if drove.goal and drove.left:
        onward = Drive(piece=piece.id, waypoints=(drove.goal,))
        buttons.insert(0, CardButton(f"Go on to {drove.goal}", onward, primary=True, free_turns=True))
    return Card(
        headline=ended(view, piece, end, "moves to" if passed else "stands at", drove.facing),
        lines=[
            *([HALTS[drove.halt]] if drove.halt else []),
            f"{spent} spent, {drove.left} left{by_road(view, piece)} · {effect(piece, view)}",
            *applying((piece.top_speed and not piece.driving.at_top, "It goes at top speed from next round.")),
        ],
        working=[*applying((passed, route(drove.path))), sentence(stance(piece))],
        controls=buttons,
        accent=Accent.WAITING if drove.goal else Accent.PLAIN,
        deeds=[Move(piece.name, drove.path)],
        facts={"piece": piece.name, "path": list(map(str, drove.path)), "cost": drove.cost, "facing": drove.facing},
        drawing=drawing(view, piece) if drove.halt == "sighting" else close_up(view, drove.path, piece),
        quiet=True,
    )


@describe.register
def _seen_moving(seen: SeenMoving, view: TableView) -> Card:
    name, end = seen.piece.name, seen.end
    verb = "moves to" if seen.moved else "stands at"
    return Card(
        headline=ended(view, seen.piece, end.hex, verb, end.facing) if end else f"{name} is lost to sight",
        lines=[] if end else [f"It was last seen at {seen.hexes[-1]}."],
        working=[f"Seen at {route(seen.hexes)}"],
        controls=[SHOW_MAP],
        deeds=[Move(name, seen.hexes)],
        facts={"piece": name, "path": list(map(str, seen.hexes)), "facing": end and end.facing},
        drawing=close_up(view, seen.hexes, seen.piece),
        quiet=True,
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
