"""What each side knows under fog of war."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest

import cogs
from bot.app.transaction import Played
from bot.replies.card import describe
from cogs.shared.map_picture import drawing, map_in_words
from cogs.table.board_layout import board
from rules.actions.rounds import NextRound
from rules.core.refusals import Refusal
from rules.engine.accounts import accounts
from rules.engine.context import ActionContext
from rules.engine.ground import fog
from rules.engine.ground.fog import Spotted
from rules.engine.models.battle import Battle, Force
from rules.engine.models.session import Seat
from rules.engine.running import perform, preview
from rules.engine.viewing import side_view, view_of
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.firing import Attacked, ShotFromTheFog
from rules.heavy_gear.combat.reload import ReloadCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.sensors.detect import DetectCommand
from rules.map.generating import generate
from rules.map.hexes import FACINGS
from rules.map.layout import EVERYBODY, Position
from tests.support.game import actor
from tests.support.mapped import MappedGame, strip

cogs.load()  # which registers how pieces and results read

FOG = {"fog": "on"}


def known(game, viewer):
    return [piece.name for piece in view_of(game.table, viewer).pieces.values()]


def contacts(game, viewer):
    return [(str(c.hex), c.name) for c in view_of(game.table, viewer).map.known_by(EVERYBODY).contacts]


@pytest.fixture
def ridge():
    """A ridge at A4 parts the two, and from it both valleys are seen."""
    game = MappedGame(strip("." * 8), FOG, levels=strip("00010000"))
    game.deploy("ann", "Hunter", "A2 S", walk_top=20, walk_combat=12)
    game.deploy("bob", "Jäger", "A7 N")
    return game


def test_each_side_knows_its_own_and_the_channel_what_both_do(ridge):
    assert [known(ridge, viewer) for viewer in ("ann", "bob", None)] == [["Hunter"], ["Jäger"], []]
    ridge.move("Hunter", "A4")
    assert [known(ridge, viewer) for viewer in ("ann", "bob", None)] == [["Hunter", "Jäger"]] * 3


def test_what_is_dimmed_follows_the_watcher_and_the_light_on_one_map():
    game = MappedGame(strip("." * 8), FOG, levels=strip("00010000"))
    game.deploy("ann", "Hunter", "A2 S", sensors="none")

    def dimmed():
        view = view_of(game.table, "ann")
        return sorted(place.row + 1 for place in fog.out_of_sight(view, view.map.terrain.hexes()))

    by_day = dimmed()
    game.table = game.table.but(settings=game.table.settings.but(night="on"))
    by_night = dimmed()
    game.table = game.table.but(settings=game.table.settings.but(night="off"))
    game.place("Hunter", "A7 N")
    assert [by_day, by_night, dimmed()] == [[5, 6, 7, 8], [4, 5, 6, 7, 8], [1, 2, 3]]


@pytest.mark.parametrize("players", [("ann",), (), ("gm",), ("bob",)], ids=["player", "nobody", "GM", "both sides"])
def test_a_sides_view_holds_no_more_than_the_side_knows_whoever_plays_it(ridge, players):
    north, south = ridge["Hunter"].side, ridge["Jäger"].side
    forces = {north: Force(players=players), south: Force(players=("bob",))}
    seats = ridge.table.session.seats | {"gm": Seat(gm=True)}
    table = ridge.table.but(
        battle=Battle(id="1", name="Ridge", rounds=8, forces=forces), session=ridge.table.session.but(seats=seats)
    )
    assert [piece.name for piece in side_view(table, north).pieces.values()] == ["Hunter"]


@pytest.mark.parametrize(("press_on", "end", "halt"), [(False, "A4 S", "sighting"), (True, "A6 S", None)])
def test_a_move_stops_at_the_first_hex_that_shows_a_new_enemy(ridge, press_on, end, halt):
    assert (ridge.move("Hunter", "A6", press_on=press_on).halt, ridge.where("Hunter")) == (halt, end)
    assert "Jäger" in [spotted.piece.name for spotted in ridge.events(Spotted)]


def test_an_enemy_that_drops_out_of_sight_leaves_a_contact_until_its_hex_is_seen_empty(ridge):
    ridge.move("Hunter", "A4")
    ridge.move("Hunter", "A3", reverse=True)
    assert (known(ridge, "ann"), contacts(ridge, "ann")) == (["Hunter"], [("A7", "Jäger")])
    ridge.move("Jäger", "A8", reverse=True)
    assert contacts(ridge, "ann") == [("A7", "Jäger")]
    ridge.do("ann", NextRound())
    ridge.move("Hunter", "A4")
    assert contacts(ridge, "ann") == []


def test_an_unseen_pieces_name_is_answered_as_one_that_doesnt_exist(ridge):
    def refusal(name):
        with pytest.raises(Refusal) as refused:
            ridge.do("ann", AttackCommand(target=name))
        return str(refused.value).replace(name, "")

    ridge.edit("Jäger", name="Quux")
    assert refusal("Quux") == refusal("Xyzzy")


def test_an_order_into_a_hex_filled_by_unseen_pieces_is_accepted_and_runs_into_them():
    game = MappedGame(strip(".jjjj"), FOG)
    game.deploy("ann", "Hunter", "A1 S", walk_top=20, walk_combat=12)
    game.deploy("bob", "Jäger", "A5 N", size=30)
    assert (game.move("Hunter", "A5", press_on=True).halt, game.where("Hunter")) == ("blocked", "A4 S")


def test_an_unseen_firer_shows_its_weapon_and_total_and_leaves_a_contact():
    game = MappedGame(strip("..jj"), FOG)
    game.deploy("ann", "Hunter", "A1 S")
    game.deploy("bob", "Jäger", "A4 N", crew="Elite")
    game.do("bob", AttackCommand(target="Hunter", weapon="LAC"), attack="1 1 1 1", defence="6 6")
    told = {account.readers: account.outcome for account in accounts(game.outcome, "bob")}
    assert [type(told[readers].result) for readers in (("bob",), ("ann",), None)] == [Attacked, *[ShotFromTheFog] * 2]
    assert ([roll.label for roll in told["ann",].rolls], contacts(game, "ann")) == (["defence"], [("A4", "")])


def test_reloading_several_pieces_tells_an_enemy_who_sees_them_no_more_than_reloading_one():
    game = MappedGame(strip("...."), FOG)
    for name, place in (("One", "A1 S"), ("Two", "A2 S")):
        gear = game.add("ann", "Hunter", name)
        game.put(gear.but(weapons=[gear.weapons[0].but(ammo=1)]))
        game.place(name, place)
    game.deploy("bob", "Jäger", "A4 N")
    assert len(game.do("ann", ReloadCommand(piece="One, Two")).results) == 2
    assert known(game, "bob") == ["One", "Two", "Jäger"]
    assert [account.readers for account in accounts(game.outcome, "ann")[1:]] == [("ann",)]


class _Fours:
    def faces(self, label, sides, rerolls, *, secret):
        return (4,) * len(rerolls)


def _skirmish(random):
    """Four a side in a forest at night, after a round of wandering."""
    game = MappedGame(generate("forest", str(random.random()), 14, 10), FOG | {"night": "on"})
    hexes = list(game.table.map.terrain.hexes())
    for who in ("ann", "bob"):
        for number, profile in enumerate(["Hunter", "Jäger", "Iguana", "Grizzly"]):
            game.add(who, profile, f"{who} {number}")
            while not game.table.position(game[f"{who} {number}"]):
                with suppress(Refusal):
                    game.place(f"{who} {number}", f"{random.choice(hexes)} {random.choice(FACINGS)}")
    for piece in game.table.pieces.values():
        with suppress(Refusal):
            game.move(piece.name, str(random.choice([*game.table.position(piece).hex.within(2)])))
    game.do("ann", NextRound())
    return game


def _settled(table):
    ctx = ActionContext(table, actor("bob"), "change")
    fog.update(ctx, table)
    return ctx.table


def _shown(table, orders):
    """All that Ann is shown or offered, and what she learns from each order unless it shows her something new."""
    view = view_of(table, "ann")
    shown = {"view": view, "twin": map_in_words(view), "board": board(view).text, "picture": drawing(view).picture()}
    for order in orders:
        try:
            shown["odds", order] = preview(order, table, actor("ann"))[0].chances if order.tag != "Detect" else None
            done = perform(order, ActionContext(table, actor("ann"), "order", _Fours()))
        except Refusal as refusal:
            shown[order] = str(refusal)
            continue
        own = next(account for account in accounts(done, "ann") if account.readers == ("ann",))
        if own.view.pieces.keys() <= view.pieces.keys() and not any(isinstance(e, Spotted) for e in own.outcome.events):
            card = describe(Played(own.outcome, actor("ann"), "order"), own.view)
            shown[order] = card.text, card.controls, card.facts, own.view
    return shown


@pytest.mark.parametrize("seed", range(6))
def test_moving_or_removing_a_piece_that_a_side_cant_see_changes_nothing_that_it_is_shown(seed):
    random = Random(seed)
    games = (_skirmish(random) for _ in count())
    game = next(game for game in games if len(known(game, "ann")) < len(game.table.pieces))
    table, hexes = game.table, list(game.table.map.terrain.hexes())
    seen = view_of(table, "ann").pieces
    unseen = next(piece for piece in table.pieces.values() if piece.id not in seen)
    orders = []
    for number in range(4):
        name, near = f"ann {number}", table.position(game[f"ann {number}"]).hex.within(2)
        orders += [MoveCommand(piece=name, to=str(place)) for place in random.sample([*near], 2)]
        orders += [AttackCommand(attacker=name, target=f"bob {target}", modifier=-10) for target in range(4)]
        orders += [DetectCommand(unit=name, target=unseen.name), DetectCommand(unit=name, sweep=True)]

    def moved():
        positions = table.map.positions | {unseen.id: Position(hex=random.choice(hexes), facing=FACINGS[0])}
        return _settled(table.but(map=table.map.but(positions=positions)))

    elsewhere = next(other for other in iter(moved, None) if unseen.id not in view_of(other, "ann").pieces)
    without = _settled(table.but(pieces={key: piece for key, piece in table.pieces.items() if key != unseen.id}))
    before = _shown(table, orders)
    for changed in (elsewhere, without):
        after = _shown(changed, orders)
        assert len(before.keys() & after.keys()) > len(orders)
        for key in before.keys() & after.keys():
            assert after[key] == before[key], key
