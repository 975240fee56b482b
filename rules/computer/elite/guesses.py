"""Guesses at the enemies that a side can't see, from nothing but its own view."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.computer.elite.reply import Enemy
from rules.core.piece import Piece, Side
from rules.engine.ground.fog import out_of_sight
from rules.engine.ground.placing import layout, objection
from rules.engine.interfaces.ruleset import price, strength
from rules.engine.view import TableView
from rules.map.edges import from_edge
from rules.map.hexes import Hex
from rules.map.layout import EVERYBODY
from rules.roster.picking import drawn

MOST = 4
FADING = 0.8  # the chance that an enemy is still about a contact after another round
SAMPLED = 0.4  # and that one is about a hex of the sample
SAMPLES = 40  # hexes of the map, most of which will be too far forward or in plain sight
ADVANCE = 5  # the hexes that an enemy comes on in a round


def guesses(view: TableView, own: Sequence[Piece], enemy: Side) -> list[Enemy]:
    """Stand-ins like its own middling unit: at each contact, and then wherever the rest may have got to."""
    like = sorted(own, key=lambda unit: strength(view.rules, unit))[len(own) // 2]
    stand_in = like.restored().detached().after_round().but(id="guess", side=enemy, hidden=False)
    latest = reversed(layout(view).known_by(EVERYBODY).contacts)
    contacts = [contact for contact in latest if not objection(view, stand_in, contact.hex)][:MOST]
    places = [(contact.hex, max(SAMPLED, FADING ** (view.round - contact.round))) for contact in contacts]
    if (missing := min(MOST, _unseen(view, like, enemy)) - len(places)) > 0:
        places += ((place, SAMPLED) for place in islice(_hiding_places(view, stand_in), missing))
    return [
        Enemy(stand_in.but(id=f"guess {number}"), place, seen=False, chance=chance, done=False)
        for number, (place, chance) in enumerate(places)
    ]


def _unseen(view: TableView, like: Piece, enemy: Side) -> int:
    """How many such units would bring the enemy's force up to its limit, or else to the price of its own."""
    if not (view.battle and view.fogged):
        return 0

    def total(side: Side) -> int:
        return sum(price(view.rules, piece) for piece in view.pieces.values() if piece.side == side)

    return round(((view.battle.forces[enemy].limit or total(like.side)) - total(enemy)) / price(view.rules, like))


def _hiding_places(view: TableView, stand_in: Piece) -> Iterator[Hex]:
    """The sample changes only with the round, so that one order after another has the same in mind."""
    assert view.battle is not None
    hex_map, edge = layout(view).terrain, view.battle.forces[stand_in.side].edge
    cells = (drawn(hex_map.width * hex_map.height, f"guess {view.round} {number}") for number in range(SAMPLES))
    places = list(dict.fromkeys(Hex(*divmod(cell, hex_map.height)) for cell in cells))
    if edge:
        middle = (hex_map.width if edge in "EW" else hex_map.height) // 2
        places = [it for it in places if from_edge(hex_map, edge, it) <= min(middle + 1, ADVANCE * view.round)]
    return (place for place in places if out_of_sight(view, [place]) and not objection(view, stand_in, place))
