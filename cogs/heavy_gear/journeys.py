"""What the cards and captions of every kind of move on a map share."""

from collections.abc import Collection, Sequence
from typing import Any

from bot.pictures.map.picture import Trail
from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.deeds import Move
from cogs.map.showing import SHOW_MAP
from cogs.shared.map_picture import close_up, drawing
from cogs.shared.wording import applying
from cogs.turns.choices import chance_to
from rules.engine.action import Action
from rules.engine.ground.placing import layout
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement.passage import Halt, SeenMoving, Travelled
from rules.heavy_gear.movement.routes import points_per_mp
from rules.heavy_gear.saturation import nerve, zones
from rules.heavy_gear.tactics import chances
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


def move_card(view: TableView, moved: Travelled[Any], onward: Request | None, **facts: object) -> Card:
    """What the card of any move has, apart from its words. `onward` is the order to go on, if it stopped short."""
    piece, path = moved.piece, moved.path
    buttons = [CardButton(f"Go on to {moved.goal}", onward, primary=True, free_turns=True)] if onward else []
    return Card(
        controls=[*buttons, SHOW_MAP],
        accent=Accent.WAITING if moved.goal else Accent.PLAIN,
        deeds=[Move(piece.name, path)],
        facts={"piece": piece.name, "path": list(map(str, path)), **facts},
        drawing=drawing(view, piece) if moved.halt == "sighting" else close_up(view, path, piece),
        quiet=True,
    )


def path_preview(view: TableView, piece: Fighter, hexes: tuple[Hex, ...], reach: Collection[Hex]) -> Card:
    """The picture of a move that is yet to be made, with all that is in reach."""
    trail = Trail(hexes, layout(view).sides.index(piece.side))
    return Card(
        working=[route(hexes), "The bright hexes are in reach this round."],
        drawing=drawing(view, piece, trails=(trail,), shots=(), reach=set(reach), around={*reach, *hexes}),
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
        deeds=[Move(name, seen.hexes, arrives=seen.moved and end is not None)],
        facts={"piece": name, "path": list(map(str, seen.hexes)), "facing": end and end.facing},
        drawing=close_up(view, seen.hexes, seen.piece),
        quiet=True,
    )


def dangers(view: TableView, move: Action[Any], plan: object, unit: Fighter, path: Sequence[Hex]) -> str:
    """The fire on a move's way, and its chance of passing every test there."""
    entered = set(path[1:])
    ahead = [zone for zone in zones.live(view) if unit.id not in (zone.firer, *zone.attacked)]
    warnings = applying(
        (any(entered.intersection(zone.beaten) for zone in ahead), "enters saturation fire"),
        (any(entered.intersection(zone.lane) for zone in ahead), "crosses a fire lane"),
        (zones.due(view, unit) or nerve.sheltering(view, unit), "starts under fire"),
    )
    may_skid = isinstance(unit, Vehicle) and unit.driving.at_top
    chance = chances.of_passing(view, move, plan) if warnings or may_skid else None
    odds = chance_to("get through" if warnings else "hold the turn", chance, estimate=warnings)
    return ", ".join(filter(None, [*warnings[:1], odds]))
