"""A view holds what its viewer knows, and nothing that they don't."""

import pytest

from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.command.appointing import NameLeaderCommand
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.electronics.ecm import JamCommand
from rules.heavy_gear.saturation.saturate import SaturateCommand
from tests.support.game import Game


@pytest.fixture
def game():
    game = Game("tactical")
    game.add("ann", "Hunter")
    game.add("bob", "Jäger")
    game.add("bob", "Iguana", "Lurker", hidden=True)
    game.add("bob", "Regular squad", "Ambush", hidden=True)
    return game


def test_each_person_knows_the_public_pieces_and_their_own(game):
    known = {viewer: [p.name for p in view_of(game.table, viewer).pieces.values()] for viewer in (None, "ann", "bob")}
    assert known == {
        None: ["Hunter", "Jäger"],
        "ann": ["Hunter", "Jäger"],
        "bob": ["Hunter", "Jäger", "Lurker", "Ambush"],
    }


@pytest.mark.parametrize("secret", [{"armor": 40}, {"crew": "Elite"}, {"LAC_ammo": 1}, {"maneuver": 3}])
def test_the_inside_of_an_enemys_card_changes_nothing_in_a_view(game, secret):
    game.do("bob", NameLeaderCommand(piece="Jäger"))
    before = view_of(game.table, "ann")
    game.edit("Jäger", **secret)
    assert view_of(game.table, "ann") == before != view_of(game.table, "bob")


def test_nothing_in_a_view_names_or_points_to_an_unseen_piece(game):
    game.do("bob", SaturateCommand(attacker="Jäger"), attack="4 4")
    game.do("bob", NameLeaderCommand(piece="Lurker", assistant="Jäger"))
    game.do("bob", JamCommand(jammer="ecm", move="on", unit="Lurker"))
    game.do("ann", AttackCommand(target="Jäger", range="2"))
    game.edit("Jäger", hidden=True)
    text = view_of(game.table, "ann").model_dump_json()
    secrets = [word for name in ("Jäger", "Lurker", "Ambush") for word in (name, f'"{game[name].id}"')]
    assert [word for word in secrets if word in text] == []


def test_the_strength_of_an_unseen_jammer_is_known(game):
    game.edit("Lurker", ecm=3)
    game.do("bob", JamCommand(jammer="ecm", move="on", unit="Lurker"))
    assert spectrum.sensor_noise(view_of(game.table, "ann"), game["Hunter"].side) == 3


def test_a_waiting_shots_numbers_are_in_nobodys_view(game):
    game.do("bob", NameLeaderCommand(piece="Jäger"))
    game.do("ann", AttackCommand(target="Jäger", range="2"))
    assert [view_of(game.table, viewer).decisions[0].shot for viewer in ("ann", "bob")] == [None, None]


def test_being_out_of_action_shows_although_the_values_behind_it_dont():
    game = Game()
    frail = game.add("gm", "Soldier", fit=-3, psy=-3, wil=-3, deep=1)  # System Shock 2
    seen = view_of(game.table, "ann").pieces[frail.id]
    assert (seen.out_of_action, seen.fit) == ("in shock", 0)
