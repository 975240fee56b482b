"""Guesses at the enemies that a side can't see, from nothing but its own view."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import chain

from rules.computer.elite.reply import Enemy
from rules.core.piece import Piece, Side
from rules.engine.ground.fog import out_of_sight
from rules.engine.ground.placing import layout, objection, require_position
from rules.engine.interfaces.ruleset import price
from rules.engine.view import TableView
from rules.map.edges import DEPTH, from_edge
from rules.map.hexes import Hex
from rules.map.layout import EVERYBODY
from rules.roster.picking import drawn

MOST = 4
FADING = 0.8  # the chance that an enemy is still about a contact after another round
SAMPLED = 0.5  # and that one is about a hiding place, if none of the hexes round it can be seen into
SAMPLES = 40  # hexes of the map, most of which will be too far forward or in plain sight
APART = 3  # hexes between guesses
ADVANCE = 5  # the hexes that an enemy comes on in a round


def guesses(view: TableView, own: Sequence[Piece], enemy: Side) -> list[Enemy]:
    """Stand-ins for the enemy's unseen units: at each contact, and then wherever the rest may have got to."""
    stand_in = _typical(view, own, enemy).restored().detached().after_round().but(id="guess", side=enemy, hidden=False)
    latest = reversed(layout(view).known_by(EVERYBODY).contacts)
    contacts = [contact for contact in latest if not objection(view, stand_in, contact.hex)][:MOST]
    chances = {contact.hex: max(SAMPLED, FADING ** (1 + view.round - contact.round)) for contact in contacts}
    unseen = _unseen(view, own[0].side, stand_in)
    for place in _hiding_places(view, stand_in, require_position(view, own[0]).hex) if unseen > 0 else ():
        if len(chances) >= min(MOST, unseen + 1):
            break
        if all(place.distance(other) >= APART for other in chances):
            around = list(layout(view).terrain.within(place, 1))
            chances[place] = SAMPLED * len(out_of_sight(view, around)) / len(around)
    scale = min(1, max(1, unseen) / max(1, sum(chances.values())))  # one enemy may have left several contacts
    return [
        Enemy(stand_in.but(id=f"guess {number}"), place, seen=False, chance=chance * scale, done=False)
        for number, (place, chance) in enumerate(chances.items())
    ]


def _typical(view: TableView, own: Sequence[Piece], enemy: Side) -> Piece:
    """The middling one of its own units and of the enemy's that it knows, which count twice."""
    known = [it for it in view.pieces.values() if it.side == enemy and it.driven == own[0].driven]
    units = sorted([*own, *known, *known], key=lambda unit: price(view.rules, unit))
    return units[(len(units) - 1) // 2]


def _unseen(view: TableView, own: Side, like: Piece) -> int:
    """How many such units would bring the enemy's force up to its limit, or else to the price of its own."""
    if not (view.battle and view.fogged):
        return 0

    def total(side: Side) -> int:
        return sum(price(view.rules, piece) for piece in view.pieces.values() if piece.side == side)

    return round(((view.battle.forces[like.side].limit or total(own)) - total(like.side)) / price(view.rules, like))


def _hiding_places(view: TableView, stand_in: Piece, here: Hex) -> Iterator[Hex]:
    """By the objectives, and then from a sample that changes only with the round, so that its mind stays the same."""
    assert view.battle is not None
    hex_map, edge = layout(view).terrain, view.battle.forces[stand_in.side].edge
    goals = nsmallest(MOST, view.battle.objectives, key=here.distance)
    cells = (drawn(hex_map.width * hex_map.height, f"guess {view.round} {number}") for number in range(SAMPLES))
    sample = [Hex(*divmod(cell, hex_map.height)) for cell in cells]
    sample.sort(key=lambda place: min(map(place.distance, goals or [here])))
    beside = (place for goal in goals for place in (goal, *goal.neighbours()) if place in hex_map)
    places = list(dict.fromkeys([*beside, *sample]))
    for moves in (view.round - 1, view.round):  # it has had this round's move only if nothing else explains it
        reached = (it for it in places if not edge or from_edge(hex_map, edge, it) <= DEPTH + ADVANCE * moves)
        hidden = (it for it in reached if out_of_sight(view, [it]) and not objection(view, stand_in, it))
        if first := next(hidden, None):
            return chain([first], hidden)
    return iter(())
