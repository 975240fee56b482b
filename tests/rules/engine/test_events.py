"""Each event says which pieces it holds. `honest_events` in conftest.py checks that in every test."""

from dataclasses import dataclass

import pytest

from rules.actions.pieces import Removed, RemovePiece
from rules.core.piece import Piece
from rules.engine.events import InSight
from tests.support.game import Game


def test_an_event_that_doesnt_say_which_pieces_it_holds_cant_be_made():
    @dataclass(frozen=True)
    class Careless(InSight):
        piece: Piece

    with pytest.raises(TypeError, match="named"):
        Careless(Game().add("ann", "Hunter"))


def test_an_event_that_leaves_a_piece_out_fails_whatever_test_brings_it_about(monkeypatch):
    game = Game()
    monkeypatch.setattr(Removed, "named", lambda removed: ())
    with pytest.raises(AssertionError, match="Removed holds a piece that"):
        game.do("ann", RemovePiece(piece=game.add("ann", "Hunter").id))
