"""What each kind of piece counts for when sides are compared."""

import pytest

from rules.core.piece import Piece
from rules.engine.interfaces import ruleset
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.pieces import stock
from rules.heavy_gear.models.character import Character, Wounds
from rules.heavy_gear.models.vehicle import Vehicle
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad


@pytest.mark.parametrize(
    ("profile", "crew", "strength"), [("Hunter", "Qualified", 380), ("Hunter", "Veteran", 855), ("Naga", "Elite", 6580)]
)
def test_a_gear_counts_for_its_threat_value(profile, crew, strength):
    assert ruleset.strength(STOCK_RULES, stock.profile(STOCK_RULES, profile, Piece).but(crew=crew)) == strength


@pytest.mark.parametrize(
    ("piece", "strength"),
    [
        (Vehicle(name="Unrated"), 380),
        (Vehicle(name="Wreck").damaged(destroyed=True), 0),
        (Character(name="Strong", bld=3, fit=3), 1),
        (Character(name="Dead", wounds=Wounds(dead=True)), 0),
        (Afv(name="Tank", size=3), 12),
        (Afv(name="Hulk", hull="disabled"), 0),
        (Afv(name="Fleeing", confidence="Routed"), 0),
        (Squad(name="Runners", confidence="Routed"), 0),
        (Squad(name="Rifles", figures=8, dead=(2, 3)), 6),
    ],
)
def test_other_pieces(piece, strength):
    assert piece.fighting_strength == strength
