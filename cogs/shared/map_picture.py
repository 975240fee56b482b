"""The map as one view has it: its picture, and the same in words. Each game says how its own things appear."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, singledispatch
from typing import Any, NamedTuple

from bot.app.big_tables import BigDrawing, is_big
from bot.app.pictures.frames import FinalPosition, pictured
from bot.pictures.map.labels import own_label, token_labels
from bot.pictures.map.picture import Area, MapPicture, Marker, Shot, Token, Trail
from bot.pictures.map.window import window_for
from bot.replies.card import Card, Drawing, describe
from bot.replies.markup import bold, side
from cogs.shared.sheets import sheet_of
from rules.core.memo import memoised
from rules.core.piece import Piece, PieceId, Side
from rules.engine.ground import fog
from rules.engine.ground.placing import layout, standing
from rules.engine.models.battle import EDGE_NAMES, Battle
from rules.engine.models.state import GameState
from rules.engine.turns.activation import is_done
from rules.engine.view import TableView
from rules.map.edges import Edge, zone
from rules.map.hexes import Hex, Hexside
from rules.map.layout import EVERYBODY, Position

NEAR = 3  # hexes
MAX_SIGHTS = 30_000  # lines traced to shade one picture, which take seconds; 100 watchers of 100 × 100 take minutes


class Mark(NamedTuple):
    """Something of a side's that lies in a hex and is no piece. It is drawn as a contact is."""

    hex: Hex
    side: Side
    words: str


class Region(NamedTuple):
    """Hexes that mean something to a side, such as a minefield or an exit. They are outlined, and get one badge."""

    hexes: Collection[Hex]
    side: Side
    words: str  # its line of the map in words, which must say where it is
    symbol: str  # the badge's silhouette, in data/silhouettes.toml
    toward: Edge = "N"  # for a symbol that points


class Overlay(NamedTuple):
    """What a game or a battle has laid on the map."""

    zones: Collection[tuple[Hex, Side]] = ()
    smoke: Collection[Hex] = ()
    marks: Collection[Mark] = ()
    bursts: Collection[Hex] = ()
    breaches: Collection[Hexside] = ()
    regions: Collection[Region] = ()


class End(NamedTuple):
    """One end of a line: a piece or a bare hex."""

    position: Position
    piece: Piece | None = None

    @property
    def name(self) -> str:
        return self.piece.name if self.piece else str(self.position.hex)


@singledispatch
def overlay(state: GameState | Battle, view: TableView) -> Overlay:
    return Overlay()


@singledispatch
def line_notes(state: GameState, view: TableView, start: End, end: End) -> list[str]:
    """What a game's rules make of a line, beside its length and whether it is blocked."""
    return []


def drawing(view: TableView, active: Piece | None = None, **extras: Any) -> Drawing | None:
    """The picture, if the table has a map. `extras` are fields of `MapPicture`."""
    if view.map is None:
        return None
    kind = BigDrawing if is_big(view) else Drawing
    return kind(partial(picture_of, view, active, **extras), partial(map_in_words, view))


def close_up(view: TableView, hexes: Collection[Hex], active: Piece | None = None, **extras: Any) -> Drawing | None:
    """The picture round some hexes and any pieces near them, large enough to read on a phone."""
    near = (at.hex for _, at in standing(view) if any(at.hex.distance(place) <= NEAR for place in hexes))
    return drawing(view, active, around=[*hexes, *near], **extras)


def marking(view: TableView, hexes: Collection[Hex], active: Piece | None = None) -> Drawing | None:
    """A close-up with those hexes outlined, for a card that is about them."""
    return close_up(view, hexes, active, marked=hexes, trails=(), shots=())


def last_shot(view: TableView, marked: Collection[Hex] = ()) -> Drawing | None:
    """A close-up of it. A shot at hexes marks them, as its firer may be unseen."""
    shot = view.map.known_by(EVERYBODY).shot if view.map else None
    return close_up(view, [*((shot.start, shot.end) if shot else ()), *marked], marked=marked)


@memoised
def map_in_words(view: TableView) -> Sequence[str]:
    """A line for each piece that is seen, side by side, then for whatever else is drawn."""
    lines: list[str] = []
    for whose in dict.fromkeys(piece.side for piece, _ in standing(view)):
        force = [(piece, at) for piece, at in standing(view) if piece.side == whose]
        lines += [bold(side(view, whose)), *(_piece_line(piece, at, view) for piece, at in force)]
    return (*lines, *_marks(view)) or ("No pieces are on the map in sight.",)


def objectives_in_words(battle: Battle) -> str:
    return f"Objectives · {' '.join(map(str, battle.objectives))}"


def picture_of(view: TableView, active: Piece | None = None, **extras: Any) -> MapPicture:
    picture = _pictured(view, active)
    picture = replace(picture, **{"sides": tuple(map(view.side_name, picture.sides)), **extras})
    hexes = list(window_for(picture).hexes())
    watchers = sum(piece.side in view.allegiance for piece, _ in standing(view))
    return replace(picture, dimmed=fog.out_of_sight(view, hexes)) if watchers * len(hexes) <= MAX_SIGHTS else picture


@describe.register
def _final_position(final: FinalPosition, view: TableView) -> Card:
    return Card(map_in_words(view))


@pictured.register(TableView)
def _pictured(view: TableView, active: Piece | None = None) -> MapPicture:
    ground, edge = layout(view), _deploying_on(view)
    known, placed = ground.known_by(EVERYBODY), standing(view)
    laid = _overlays(view)
    regions = [region for each in laid for region in each.regions]
    marked = [(contact.hex, contact.side) for contact in known.contacts]
    marked += [(mark.hex, mark.side) for each in laid for mark in each.marks]
    zones = [fire for each in laid for fire in (*each.zones, *((place, "") for place in each.bursts))]
    named = [
        *(piece.side for piece, _ in placed),
        *(whose for _, whose in (*marked, *zones)),
        *(it.side for it in regions),
    ]
    sides = [*ground.sides, *dict.fromkeys(whose for whose in named if whose not in ground.sides)]
    tokens = (
        Token(
            at.hex,
            sides.index(piece.side),
            _labels(view)[piece.id],
            at.facing,
            acted=is_done(view, piece),
            out_of_action=bool(piece.out_of_action),
            active=bool(active and active.id == piece.id),
            **sheet_of(piece).appearance()._asdict(),
        )
        for piece, at in placed
    )
    return MapPicture(
        ground.terrain,
        sides=tuple(whose if whose in named else "" for whose in sides),
        scale=view.scale,
        tokens=tuple(tokens),
        contacts=tuple(Marker(place, sides.index(whose)) for place, whose in marked),
        zones=tuple(Marker(place, sides.index(whose)) for place, whose in zones),
        areas=tuple(
            Area(tuple(sorted(it.hexes)), sides.index(it.side), it.symbol, 90 * "NESW".index(it.toward))
            for it in regions
        ),
        smoke=[place for each in laid for place in each.smoke],
        breaches=[wall for each in laid for wall in each.breaches],
        objectives=view.battle.objectives if view.battle else (),
        reach=zone(ground.terrain, edge) if edge else (),
        trails=tuple(Trail(move.hexes, sides.index(move.side)) for move in known.moves),
        shots=(Shot(known.shot.start, known.shot.end, known.shot.hit),) if known.shot else (),
        night=view.settings.night == "on",
    )


def _overlays(view: TableView) -> list[Overlay]:
    return [overlay(state, view) for state in (*view.games.values(), view.battle) if state]


@memoised
def _labels(view: TableView) -> Mapping[PieceId, str]:
    pieces = [piece for piece, _ in standing(view)]
    labels = token_labels([(piece.name, (piece.side, sheet_of(piece).appearance().kind)) for piece in pieces])
    return {piece.id: label for piece, label in zip(pieces, labels, strict=True)}


def _piece_line(piece: Piece, at: Position, view: TableView) -> str:
    label = _labels(view)[piece.id]
    line = f"{piece.name} · {at} · {sheet_of(piece).token_words(view)}"
    return line if label == own_label(piece.name) else f"{line} · token {label}"


def _deploying_on(view: TableView) -> Edge | None:
    """The edge along which the viewer is now to deploy."""
    battle = view.battle
    whose = view.battle_side if battle and battle.stage == "deploying" else None
    return battle.forces[whose].edge if battle and whose else None


def _marks(view: TableView) -> Iterator[str]:
    if edge := _deploying_on(view):
        hexes = zone(layout(view).terrain, edge)
        yield f"Your deployment zone · {min(hexes)}-{max(hexes)} · along the {EDGE_NAMES[edge]} edge"
    if view.battle and view.battle.objectives:
        yield objectives_in_words(view.battle)
    for contact in layout(view).known_by(EVERYBODY).contacts:
        what = f"{contact.name}, last seen here" if contact.name else "a shot came from here"
        yield f"Contact · {contact.hex} · {what}" + (f" in round {contact.round}" if contact.round else "")
    for laid in _overlays(view):
        if laid.zones:
            yield f"Saturation fire · {' '.join(str(place) for place, _ in laid.zones)}"
        yield from (f"{mark.words} · {mark.hex} · {side(view, mark.side)}" for mark in laid.marks)
        yield from (f"{region.words} · {side(view, region.side)}" for region in laid.regions)
        yield from (f"Breach · {near}-{far}" for near, far in sorted(laid.breaches))
        if laid.bursts:
            yield f"Shell bursts · {' '.join(map(str, laid.bursts))}"
        if laid.smoke:
            yield f"Smoke · {' '.join(map(str, laid.smoke))}"
