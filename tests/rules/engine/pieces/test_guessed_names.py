"""With no GM, a bare stock name may be a guess at a hidden piece, and must change nothing by itself."""

import pytest

from rules.actions.session import Join
from rules.core.refusals import NeedsConfirmation
from rules.engine.permissions import NeedsAgreement
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.sensors.detect import DetectCommand
from rules.heavy_gear.units.adding import AddVehiclesCommand
from tests.support.game import Game, actor, person


@pytest.fixture
def game():
    game = Game("tactical")
    game.do("ann", AddVehiclesCommand(name="Cheetah", hidden=True))
    game.do("bob", AddVehiclesCommand(name="Viper", profile="Black Mamba", hidden=True))
    return game


def force(game, owner):
    return [piece.name for piece in game.table.pieces.values() if piece.owner == owner]


@pytest.mark.parametrize(
    "guess", [DetectCommand(unit="Cheetah", target="Viper", range=3), MoveCommand(piece="Viper, Cheetah", hexes=1)]
)
def test_it_asks_before_adding_to_the_actors_own_force(game, guess):
    with pytest.raises(NeedsConfirmation, match="Add one from stock") as question:
        game.do("bob", guess)
    game.do("bob", guess.but(**{question.value.field: True}))
    assert force(game, "bob") == ["Viper", "Cheetah 1"]


def test_new_needs_no_question(game):
    game.do("bob", MoveCommand(piece="new Cheetah", hexes=1))
    assert force(game, "bob") == ["Viper", "Cheetah 1"]


@pytest.mark.parametrize("typed", ["Cheetah", "new Cheetah"])
def test_only_its_owner_can_agree_to_an_addition_to_another_force(game, typed):
    game.do("cy", Join())
    look = DetectCommand(unit="Viper", target=typed, range=3)
    for asker in (actor("bob"), actor("bob", seconded_by=person("cy"))):
        with pytest.raises(NeedsAgreement) as question:
            game.do(asker, look)
        assert question.value.of == ("ann",)
    game.do(actor("bob", seconded_by=person("ann")), look)
    assert force(game, "ann") == ["Cheetah A", "Cheetah 1"]


def test_a_quick_start_is_asked_nothing():
    game = Game("tactical")
    for target in ("Jäger", "Iguana"):
        game.do("ann", AttackCommand(attacker="Hunter", target=target), attack="1 1", defence="6 6")
    assert force(game, "bob") == ["Jäger 1", "Iguana 1"]
