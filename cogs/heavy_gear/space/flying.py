"""How a spacecraft's move reads, on a card and in a panel."""

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.heavy_gear.attacks.hits import hit_card
from cogs.heavy_gear.journeys import HALTS, dangers, ended, move_card, path_preview, route
from cogs.heavy_gear.movement import effect
from cogs.heavy_gear.panel.captions import TURN
from cogs.heavy_gear.panel.hindrances import damage_words, why_no_shot
from cogs.heavy_gear.panel.units import status
from cogs.heavy_gear.sheets import stance
from cogs.shared.map_picture import close_up
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import MOVE, TO_HEX, Caption, HexForm, Offer, UnitPanel, facing_field, offer, unit_panel
from rules.core.text import signed
from rules.engine.ground.placing import layout
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.space.courses import Course, navigator, plot
from rules.heavy_gear.space.flight import Crashed, Flew, FlightPlan, Fly, FlyOn, Lost, rock_damage
from rules.heavy_gear.space.spacecraft import Spacecraft
from rules.map.layout import Position

_HALTS = HALTS | {"watched": "An enemy has a shot at it as it passes."}


def _fate(view: TableView, craft: Spacecraft, course: Course) -> str:
    """Where a course ends, in words that follow "drifts"."""
    if course.rock:
        return f"into the rock at {course.rock}"
    if course.leaves:
        return "out by its exit" if navigator(view, craft).exit_by(course) else "off the map"
    return f"to {course.end}"


def _warning(view: TableView, craft: Spacecraft, course: Course) -> str:
    """The rock or the edge that a course meets, now or in the next round."""
    pilot = navigator(view, craft)
    if course.rock:
        return f"hits the rock at {course.rock} for {rock_damage(rules_of(view), course.speed)} damage"
    if course.leaves:
        return "goes out by its exit" if pilot.exit_by(course) else "leaves the map, and is lost"
    if (drift := pilot.drift_after(course)).arrives:
        return ""
    if not pilot.can_go_on_after(course):
        return f"too fast: next round {_fate(view, craft, drift)}"
    return f"next round drifts {_fate(view, craft, drift)}"


def _drift(view: TableView, craft: Spacecraft) -> str:
    drift = navigator(view, craft).drift
    if not drift.speed:
        return "at rest"
    return f"{'next round ' if craft.turn.moved else ''}drifts {_fate(view, craft, drift)}"


@describe.register
def _flew(flew: Flew, view: TableView) -> Card:
    craft, (*passed, end) = flew.piece, flew.path
    at, lines = view.position(craft), [_HALTS[flew.halt]] if flew.halt else []
    if at and not (flew.halt or craft.out_of_action):
        spent = f"{bold(f'{craft.driving.spent} of {craft.current_thrust} thrust')} · " if craft.turn.moved else ""
        lines += [spent + effect(craft, view), f"{sentence(_drift(view, craft))}."]
    verb = "stands at" if not passed else "flies to" if craft.driving.spent else "drifts to"
    return move_card(view, flew, None, facing=flew.facing).but(
        headline=ended(view, craft, end, verb, flew.facing) if at else f"{craft.name} crosses the edge at {end}",
        lines=lines,
        working=[*applying((passed, route(flew.path)), (at, sentence(stance(craft))))],
        drawing=close_up(view, [*flew.path, *([navigator(view, craft).drift.end] if at else [])], craft),
    )


@describe.register
def _crashed(crash: Crashed, view: TableView) -> Card:
    rules = rules_of(view)
    size, margin = rules.space.rock_size, rules.space.rock_margin
    for_speed = f"{signed(rules.ram_figure(size, crash.speed) - size)} for speed {crash.speed}"
    how = f"margin {margin} × (Size {size}, {for_speed})"
    return hit_card(f"{crash.piece.name} hits the rock at {crash.rock}", crash.aftermath, crash.damage, how)


@describe.register
def _lost(lost: Lost, view: TableView) -> Card:
    return Card(headline=f"{lost.piece.name} is lost in space", accent=Accent.LOSS)


@describe.register
def _previewed(plan: FlightPlan, view: TableView) -> Card:
    craft, course = plan.craft, plan.course
    if course is None:
        return Card(["Turning takes no thrust."], headline=f"{craft.name} would face {plan.facing}")
    warning = _warning(view, craft, course)
    return path_preview(view, craft, course.hexes, navigator(view, craft).choices).but(
        headline=f"{craft.name} would {'fly' if plan.thrust else 'drift'} {_fate(view, craft, course)}",
        lines=[
            f"{bold(f'{plan.thrust} of its {craft.thrust_left} thrust')}, at speed {course.speed}",
            *applying((warning, f"{sentence(warning)}.")),
        ],
    )


@unit_panel.register
def _panel(craft: Spacecraft, view: TableView) -> UnitPanel:
    thrust = "moved" if craft.turn.moved else f"{craft.thrust_left} thrust"
    movement = f"{thrust}, {_drift(view, craft)}" if view.position(craft) else ""
    fields = [TO_HEX._replace(hint="Such as K7"), *facing_field(craft)]
    phrases = [*status(view, craft, movement), *damage_words(craft)]
    return UnitPanel(phrases, HexForm(MoveCommand(piece=craft.ref), fields), why_no_shot(view, craft))


@offer.register
def _fly(fly: Fly, view: TableView) -> Offer:
    def caption(plan: FlightPlan) -> Caption:
        assert plan.course
        craft, course = plan.craft, plan.course
        warnings = _warning(view, craft, course), dangers(view, fly, plan, craft, course.hexes)
        burn = f"thrust {plan.thrust}" if plan.thrust else "drift"
        return Caption(f"{burn}, speed {course.speed}", ", ".join(filter(None, warnings)))

    if fly.facing and not fly.to:
        return Offer(TURN, lambda plan: Caption(f"Face {fly.facing}"))
    craft = view.get(fly.piece, Spacecraft)
    assert craft is not None
    pilot = navigator(view, craft)
    course = plot(layout(view).terrain, pilot.start, fly.to) if fly.to else pilot.drift
    return Offer(MOVE, caption, Position(hex=course.end, facing=fly.facing))


@offer.register
def _fly_on(order: FlyOn, view: TableView) -> Offer:
    return Offer(MOVE, lambda plan: Caption(f"{view.pieces[order.piece].name} flies on"))
