"""What a menu says of a hex comes true when the unit goes there."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.app.turns import taps
from cogs.shared.dice import whole_percent
from cogs.turns.choices import GET_OUT, MOVE, PLACE
from cogs.turns.menus import STAY, Menus
from cogs.turns.panel import panel
from rules.battles.deployment import Deployment
from rules.battles.flow import computer_to_play, next_step
from rules.battles.stock import stock_scenario, summaries
from rules.computer.appraisal import Appraisal
from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.ground.fog import Spotted
from rules.engine.ground.threats import enemies_seen
from rules.engine.missions.goals import holders
from rules.engine.missions.leaving import LeftTheMap
from rules.engine.orders.listing import Turn
from rules.engine.rehearsal import rehearsal
from rules.engine.turns.waiting import passing, turn_rules
from rules.engine.viewing import view_of
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import attacks
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement.walking import Walk
from rules.heavy_gear.saturation.saturate import Saturate
from rules.heavy_gear.saturation.zones import ZoneAttack
from rules.heavy_gear.sensors.sweep import Sweep
from rules.map.bearings import facing_toward
from rules.map.hexes import Hex
from rules.stargrunt.combat import targets
from tests.support.every_way import chance_of
from tests.support.game import actor
from tests.support.kept import begun, until_north_acts
from tests.support.panels import carried_out, turns, words

STEPS, TRIED = 70, 4  # of each battle, and of each menu's hexes
SEARCHES = ("intercept",)  # which take longer to come to a shot, and in which rookies may never meet
LIES = {"front": "a shot at", "rear flank": "flanks", "side": "flanks", "rear": "behind"}


def offers(turn):
    menus = Menus(turn)
    return [entry for name in (MOVE, PLACE, GET_OUT) for entry in menus.entries(name)]


def deployed(table):
    """The table once every side has said that it is ready."""
    while table.battle.stage == "deploying":
        if not (step := next_step(table)):
            player, _ = computer_to_play(table)
            step = player, passing(table, player)
        table = carried_out(table, *step).table
    return table


def best_shot(view, unit, target):
    """Of the direct fire that it could really order: its share of the target, its chance, and the arc struck."""
    found = []
    for order in (attacks if isinstance(unit, Fighter) else targets.shots)(view, unit, [target]):
        with suppress(Refusal):
            plan = order.plan(view, Actor(id=unit.owner, name=""))
            if not isinstance(unit, Fighter):
                found.append((targets.share(plan.odds, target), plan.odds.success, plan.line.facing))
            elif not order.indirect:
                found.append((prospects.of_shot(view, plan).share, prospects.hit_chance(view, plan), plan.arc))
    return max(found, default=None)


def check_shot(caption, turn, view):
    unit, known = view.latest(turn.unit), [view.latest(foe) for foe, _ in enemies_seen(turn.view, turn.unit)]
    shots = {foe.name: shot for foe in known if (shot := best_shot(view, unit, foe))}
    claim = re.search(r"(a shot at|flanks|behind) (.*)", caption.text)
    assert bool(claim) == bool(shots), caption
    if claim:
        _, chance, arc = shots[claim[2]]
        assert claim[1] == LIES[arc] and re.search(
            rf"you (hit|suppress) {whole_percent(chance, estimate=True)}", caption.odds
        ), caption


def check_danger(caption, turn, view):
    """Each enemy is given a fresh turn where it stands, facing the unit."""
    here, chances = view.position(turn.unit).hex, []
    for foe, place in enemies_seen(turn.view, turn.unit):
        fresh = foe.after_round()
        if isinstance(foe, Vehicle):
            fresh = fresh.but(driving=type(foe.driving)())
        elif not isinstance(foe, Fighter):
            fresh = fresh.but(suppression=0, confidence="Steady")
            fresh = fresh.but(panicked=False) if fresh.in_panic else fresh
            fresh = fresh.but(systems_out=False) if fresh.driven else fresh
        at = view.position(foe).but(facing=facing_toward(place, here) if foe.driven and place != here else None)
        armed = view.with_piece(fresh).with_position(fresh, at)
        armed = armed.but(turns=type(view.turns)())
        chances += [shot[1]] if (shot := best_shot(armed, fresh, armed.latest(turn.unit))) else []
    if chances:
        assert re.search(rf"are (hit|suppressed) {whole_percent(max(chances), estimate=True)}", caption.odds), caption
    else:
        assert ("out of direct fire" in caption.odds) == bool(enemies_seen(turn.view, turn.unit)), caption


def check_ground(label, turn, table):
    unit, start = turn.unit, turn.view.position(turn.unit)
    here, threats = table.position(unit).hex, [at for _, at in enemies_seen(turn.view, unit)]
    unseen = [at.hex for key, at in table.map.positions.items() if key not in turn.view.map.positions]
    for goal, holder in holders(table).items():
        if f"holds objective {goal}" in label:
            assert holder == unit.side or (
                f"~holds objective {goal}" in label and min(map(goal.distance, unseen)) <= 1
            ), label
        assert (f"contests objective {goal}" in label) <= (holder is None), label
        assert (here.distance(goal) <= 1) == bool(re.search(rf"(holds|contests) objective {goal}\b", label)), label
    for goal in map(Hex.named, re.findall(r"toward ([A-Z]+\d+)", label)):
        assert here.distance(goal) < start.hex.distance(goal), label
    if "falls back" in label:
        assert min(map(here.distance, threats)) > min(map(start.hex.distance, threats)), label


@pytest.mark.parametrize("name", summaries())
def test_what_is_said_of_a_hex_comes_true(name):
    random, tally = Random(name), Counter()
    steps, level = (2 * STEPS, "veteran") if name in SEARCHES else (STEPS, "rookie")
    for table, turn in turns(stock_scenario(name, "claims"), steps, level):
        offered = offers(turn) if random.random() < 0.5 or not table.round else []
        for key, caption in random.sample(offered, min(TRIED, len(offered))):
            label, player = caption.text, turn.view.actor
            assert label.split()[2] == str(caption.hex) and max(len(label), len(caption.odds)) <= 100
            if key == STAY:
                check_shot(caption, turn, turn.view)
                continue
            outcome = carried_out(table, player, taps.picked(turn, key))
            after = deployed(outcome.table) if isinstance(turn.decision, Deployment) else outcome.table
            leaves = "goes out by its exit" in caption.odds
            if any(isinstance(event, LeftTheMap) for event in outcome.events):
                assert leaves and outcome.result.path[-1] == caption.hex, caption
                continue
            if leaves or after.position(turn.unit).hex != caption.hex:
                met = any(isinstance(event, Spotted) and event.by == turn.unit.side for event in outcome.events)
                assert outcome.rolls or met or after.decisions != table.decisions, f"nothing stopped it: {label}"
                tally["halted"] += 1
                continue
            check_ground(label, turn, after)
            if table.round and not outcome.rolls:
                with rehearsal(turn.view) as imagined:
                    order = taps.picked(turn, key)
                    order.apply(imagined, order.plan(turn.view, player))
                check_shot(caption, turn, imagined.table)
                check_danger(caption, turn, imagined.table)
            tally.update(
                ["arrived", turn.decision.task, *re.findall(r"shot at|are \w+ ~|toward", " ".join(caption[:2]))]
            )
    assert tally["arrived"] > tally["halted"] and tally["shot at"], tally
    assert tally["are hit ~"] or tally["are suppressed ~"], tally
    assert tally["deploy"] or name != "skirmish"


def moves(battle):
    """North's Move to…, by hex."""
    return {str(entry.caption.hex): entry for entry in Menus(Turn(view_of(battle.table, "ann"))).entries(MOVE)}


def labels(battle):
    return [entry.caption.text for entry in moves(battle).values()]


def test_a_dozen_hexes_differ_in_kind_and_are_numbered_on_the_picture():
    terrain = "\n".join("..w......" if row == 2 else "." * 9 for row in range(9))
    keys = {"terrain": terrain, "objectives": '["I4"]', "settings": '{ fog = "off" }'}
    battle = begun("tactical", "North Cheetah E4 S", "South Jäger E6 N", **keys)
    said = labels(battle)
    assert [label.split()[0] for label in said] == [str(number) for number in range(1, 13)]
    for kind in ("behind Jäger 1", "flanks Jäger 1", "C3 woodland", "~holds objective I4"):
        assert any(kind in label for label in said), (kind, said)
    numbered = panel(view_of(battle.table, "ann")).drawing.picture().numbered
    assert list(map(str, numbered)) == [label.split()[2] for label in said]


def test_an_objective_with_an_enemy_beside_it_is_contested_and_any_other_is_held_as_far_as_is_known():
    said = "; ".join(labels(begun("tactical", "North Hunter E3 S", "South Jäger E7 N", objectives='["E7", "C3"]')))
    assert "contests objective E7" in said and "holds objective E7" not in said and "~holds objective C3" in said


@pytest.mark.parametrize(
    ("game", "own", "enemy"), [("stargrunt", "Regular_squad", "Regular_squad"), ("tactical", "Hunter", "Jäger")]
)
def test_no_shot_goes_through_a_building(game, own, enemy):
    terrain = "\n".join("x" * 9 if row == 7 else "." * 9 for row in range(9))
    keys = {"terrain": terrain, "settings": '{ fog = "off" }'}
    offered = moves(begun(game, f"North {own} E1", f"South {enemy} E9", **keys)).values()
    assert offered and all("out of direct fire" in it.caption.odds and "shot" not in it.caption.text for it in offered)


def test_a_way_through_saturation_fire_is_marked_with_its_chance_and_comes_last():
    battle = begun(
        "tactical", "North Hunter A1 S", "South Jäger A7 N", terrain="\n".join("." * 7), settings='{ fog = "off" }'
    )
    battle.do("ann", passing(battle.table, actor("ann")))
    while battle.table.round == 1:
        who = actor(battle.waiting[0][0])
        battle.do(who, passing(battle.table, who))
    battle.do("bob", Saturate(firer=battle["Jäger 1"].id, weapon=0, hex=Hex.named("A4")))
    offered = moves(until_north_acts(battle))
    warned = [place for place, entry in offered.items() if "enters saturation fire" in entry.caption.odds]
    assert warned == list(offered)[-len(warned) :] and set(warned) == set(offered) - {"A1", "A2", "A3"}

    def unhit(outcome):
        return not any(isinstance(event, ZoneAttack) and event.blow for event in outcome.events)

    key, caption = offered["A5"]
    order = taps.picked(Turn(view_of(battle.table, "ann")), key)
    share = chance_of(unhit, battle.table, actor("ann"), order, lambda label: label.startswith("defence"))
    assert f"~{whole_percent(share)} to get through" in caption.odds


def test_a_way_across_a_fire_lane_is_marked_with_its_chance():
    battle = begun("rpg", "North Soldier C5", "South Soldier E9", settings='{ fog = "off" }')
    gunner = next(piece for piece in battle.table.pieces.values() if piece.side == "South")
    while battle.waiting != [("bob", "act")]:
        battle.do("ann", passing(battle.table, actor("ann")))
    battle.do("bob", Saturate(firer=gunner.id, weapon=0, hex=Hex.named("E1")))
    view = view_of(battle.table.but(turns=type(battle.table.turns)()), "ann")
    [walker] = (piece for piece in view.pieces.values() if piece.side == "North")
    across, along = (Walk(piece=walker.id, waypoints=(Hex.named(place),)) for place in ("F5", "C3"))
    assert re.search(r"crosses a fire lane, ~\d+% to get through", words(across, across.plan(view, view.actor), view))
    assert "fire" not in words(along, along.plan(view, view.actor), view)


def test_a_sweep_finds_a_unit_like_its_own_as_often_as_it_says():
    terrain = "\n".join("j" if row == 5 else "." for row in range(6))
    battle = begun("tactical", "North Hunter A1 S", "South Hunter A6 N", terrain=terrain, settings='{ fog = "off" }')
    view = view_of(battle.table, "ann")
    sweep = Sweep(unit=Turn(view).unit.id)
    share = chance_of(lambda outcome: outcome.result.found, battle.table, view.actor, sweep, "sweep".__eq__)
    assert 0 < share < 1
    assert f"~{whole_percent(share)} to find a unit like it in A6" in words(sweep, sweep.plan(view, view.actor), view)


@pytest.mark.parametrize("seed", "bc")
def test_a_runners_first_hex_never_leads_away_from_its_exit_and_the_veterans_choice_is_next(seed):
    turn = next(turn for _, turn in turns(stock_scenario("convoy", seed)) if trucks_to_act(turn))
    for truck in trucks_to_act(turn):
        hexes = [entry.caption.hex for entry in Menus(Turn(turn.view, truck.id)).entries(MOVE)]
        assert hexes[0].column >= turn.view.position(truck).hex.column
        tactics = turn_rules(turn.view).tactics(turn.view)
        appraisal = Appraisal(tactics, truck)
        taken = {at.hex for at in turn.view.map.positions.values()}
        free = appraisal.by_promise(it for it in tactics.moves(truck) if it.at.hex not in taken)
        assert appraisal.best(free, tactics.staying(truck)).at.hex in hexes[:2]


def trucks_to_act(turn):
    ready = [turn.view.pieces[unit] for unit in turn.ready if turn.due.task == "act"]
    return [unit for unit in ready if unit.profile == "Truck"]
