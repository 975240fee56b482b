"""What the menus say of snipers, mines, casevac, smoke and the rarer tests, against all the ways that the dice fall."""

import re
from fractions import Fraction
from operator import attrgetter

import pytest

from bot.replies import markup
from bot.replies.card import CardButton
from cogs.shared.dice import whole_percent
from cogs.turns.choices import MOVE
from cogs.turns.menus import STAY, Menus
from cogs.turns.panel import panel
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.viewing import view_of
from rules.map.hexes import Hex
from rules.stargrunt.casevac.calling import CallCasevac
from rules.stargrunt.casevac.wounded import TakeWounded
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.spotting import FireAtMarker
from rules.stargrunt.ground.sight import in_sight
from rules.stargrunt.ground.smoke import ThrowSmoke
from rules.stargrunt.mines.attack import FiguresMined, VehicleMined
from rules.stargrunt.mines.clearing import ClearMines
from rules.stargrunt.models.state import Minefield, StargruntState
from rules.stargrunt.morale.panic import Recover
from rules.stargrunt.movement.move import March
from rules.stargrunt.recovery import Repair
from rules.stargrunt.snipers.hiding import Hide, Switch
from tests.support.every_way import chance_of
from tests.support.game import actor
from tests.support.kept import begun
from tests.support.panels import carried_out, words

GROUND = "\n".join(["ccccc"] * 2 + ["....."] * 7)


def facing_a_squad(profile, *friends, **values):
    """North's unit, Own, is in scrub at C2 and is to act. South has a squad at C8, and a minefield in view at C4."""
    pieces = f"North {profile} C2", "South Regular_squad C8", *friends
    battle = begun("stargrunt", *pieces, terrain=GROUND, support="{ North = { casevac = 1 } }")
    own = next(piece for piece in battle.table.pieces.values() if piece.side == "North")
    battle.put(own.but(name="Own", **values))
    battle.put(next(piece for piece in battle.table.pieces.values() if piece.side == "South").but(name="Foe"))
    mines = Minefield(hex=Hex.named("C4"), side="South", kind="mixed", shown=True)
    state = battle.table.state(StargruntState).but(minefields=[mines])
    battle.table = battle.table.but(games=battle.table.games | {state.kind: state})
    return battle


def offered(battle, kind, where=lambda order: True):
    """The first such order on Own's panel, with its words."""
    view = view_of(battle.table, "ann")
    orders = (it for it in Turn(view, battle["Own"].id).answers() if isinstance(it, kind) and where(it))
    order, plan = next(with_plans(view, orders))
    return order, words(order, plan, view)


def share(battle, order, happens, *dice):
    return chance_of(happens, battle.table, actor("ann"), order, dice.__contains__)


def says(said, chance, deed):
    return 0 < chance < 1 and re.search(rf"(?<!\d){whole_percent(chance)} to {deed}", said)


HIDDEN = {"hidden": True, "dummy": "B2"}


@pytest.mark.parametrize(
    ("profile", "values", "kind", "deed", "die", "passed"),
    [
        ("Regular_sniper", HIDDEN, Switch, "go unseen", "reaction", "tried.passed"),
        ("Regular_sniper", {}, Hide, "hide", "reaction", "tried.passed"),
        ("Regular_sniper", {"panicked": True}, Recover, "recover", "panic", "tried.passed"),
        ("Green_squad", {"stabilised": (2,)}, CallCasevac, "get through", "communication", "tried.passed"),
        ("Regular_tank", {"systems_out": True}, Repair, "get its systems back", "repair", "working"),
    ],
)
def test_a_test_is_passed_as_often_as_its_menu_says(profile, values, kind, deed, die, passed):
    battle = facing_a_squad(profile, **values)
    order, said = offered(battle, kind)
    assert says(said, share(battle, order, attrgetter(f"result.{passed}"), die), deed), said


def test_a_sniper_always_suppresses_and_hurts_as_often_as_it_says():
    battle = facing_a_squad("Green_sniper")
    order, said = offered(battle, FireAt)
    dice = "quality", "rifle", "range"
    assert share(battle, order, lambda shot: shot.table.latest(battle["Foe"]).suppression, *dice) == 1
    hurts = Fraction(sum(impact > armor for impact in range(1, 11) for armor in range(1, 7)), 60)
    hits = share(battle, order, lambda shot: shot.result.effect, *dice)
    assert "100% to suppress" in said and says(said, hits * hurts, "cause casualties"), said


def mined(outcome):
    return any(
        it.casualties if isinstance(it, FiguresMined) else it.damage != "unharmed"
        for it in outcome.events
        if isinstance(it, FiguresMined | VehicleMined)
    )


@pytest.mark.parametrize(("profile", "deed"), [("Regular_sniper", "lose figures"), ("Regular_APC", "be crippled")])
def test_a_move_into_known_mines_does_harm_as_often_as_it_warns(profile, deed):
    battle = facing_a_squad(profile)
    order, said = offered(battle, March, lambda march: march.waypoints == (Hex.named("C3"),))
    assert says(said, share(battle, order, mined, "mines", "impact", "armor", "suspension"), deed), said


def test_an_engineer_is_unharmed_as_often_as_it_says():
    battle = facing_a_squad("Green_engineer_vehicle")
    order, said = offered(battle, ClearMines)
    assert says(said, 1 - share(battle, order, mined, "quality", "impact", "suspension"), "be unharmed"), said


def test_fire_at_a_marker_tells_as_often_as_it_says():
    battle = facing_a_squad("Green_sniper")
    battle.put(battle["Foe"].but(hidden=True, dummy="D8"))
    order, said = offered(battle, FireAtMarker)
    tells = chance_of(lambda it: it.result.finding != "nothing", battle.table, actor("ann"), order, lambda label: True)
    assert says(said, tells, "learn"), said


@pytest.mark.parametrize(("place", "screens"), [("C3", True), ("C2", False), ("C1", False)])
def test_smoke_cuts_the_lines_that_it_says(place, screens):
    battle = facing_a_squad("Regular_squad")
    order, said = offered(battle, ThrowSmoke, lambda smoke: smoke.hex == Hex.named(place))
    after = carried_out(battle.table, actor("ann"), order).table
    assert ("cuts the line to 1 enemy" in said) == screens != in_sight(after, Hex.named("C2"), Hex.named("C8"))


def test_a_casevac_loads_as_many_as_it_says():
    battle = facing_a_squad("Regular_squad", "North Regular_casevac B2", stabilised=(2, 3, 4, 5, 6))
    order, said = offered(battle, TakeWounded)
    after = carried_out(battle.table, actor("ann"), order).table
    assert "Load 4 wounded" in said and len(after.pieces[order.carrier].patients) == 4


def on_panel(battle):
    return markup.plain(panel(view_of(battle.table, "ann"), battle["Own"].id).text)


def test_a_hidden_snipers_first_move_is_to_stay_and_its_panel_says_why():
    battle = facing_a_squad("Regular_sniper", **HIDDEN)
    assert Menus(Turn(view_of(battle.table, "ann"))).entries(MOVE)[0].key == STAY
    assert "It is hidden. A move shows it" in on_panel(battle)


def test_a_suppressed_squad_is_told_why_it_has_no_shot_and_is_offered_no_hex():
    assert "No shot" not in on_panel(facing_a_squad("Regular_squad"))
    battle = facing_a_squad("Regular_squad", suppression=1)
    assert "No shot from here. Own can't fire while it is suppressed" in on_panel(battle)
    assert "Other hex" not in [getattr(it, "label", "") for it in panel(view_of(battle.table, "ann")).controls]


@pytest.mark.parametrize(("place", "main"), [("E1", "Done"), ("B2", "Load 1 wounded from Regular squad 2")])
def test_a_casevacs_panel_leads_to_the_wounded_and_not_to_the_enemy(place, main):
    battle = facing_a_squad("Regular_casevac", f"North Regular_squad {place}")
    battle.put(battle["Regular squad 2"].but(stabilised=(2,)))
    view = view_of(battle.table, "ann")
    buttons = [it for it in panel(view, battle["Own"].id).controls if isinstance(it, CardButton)]
    assert next(it.label for it in buttons if it.primary) == main and "Overwatch" not in [it.label for it in buttons]
    first = Menus(Turn(view, battle["Own"].id)).entries(MOVE)[0].caption.hex
    assert first.distance(view.position(battle["Regular squad 2"]).hex) == 1
