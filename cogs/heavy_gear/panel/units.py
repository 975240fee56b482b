"""What a panel says of a vehicle or a character, beside its orders."""

from bot.replies.card import FormField
from cogs.heavy_gear.characters.sheet import wound_words
from cogs.heavy_gear.driving import by_road
from cogs.heavy_gear.journeys import points_name
from cogs.heavy_gear.panel.coaching import lesson
from cogs.heavy_gear.panel.hindrances import damage_words, why_no_shot
from cogs.heavy_gear.sheets import stance
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import TO_HEX, HexForm, UnitPanel, facing_field, is_coached, tip, unit_panel
from rules.core.text import counted
from rules.engine.orders.listing import with_plans
from rules.engine.view import TableView
from rules.heavy_gear.command import points
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import MODES, Vehicle
from rules.heavy_gear.movement import paces
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.movement.routes import Router
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.turn import sequence

_YES = {"no": "No", "yes": "Yes"}


def status(view: TableView, unit: Fighter, movement: str) -> list[str]:
    """What any fighter has left. `movement` is for one on the map."""
    spendable = sum(points.available(view, unit))
    return [
        movement if view.position(unit) else stance(unit),
        *applying((unit.hidden, "hidden")),
        counted(sequence.actions_left(view, unit), "action"),
        *applying((spendable, f"may spend {counted(spendable, 'command point')}")),
        *applying((zones.due(view, unit), "under saturation fire")),
    ]


@unit_panel.register
def _vehicle(unit: Vehicle, view: TableView) -> UnitPanel:
    modes = {str(mode): sentence(mode) for mode in MODES if unit.speed(mode).top}
    fields = [
        TO_HEX,
        *facing_field(unit),
        FormField("Mode", "mode", options=modes),
        FormField("In reverse, more slowly", "reverse", options=_YES),
        *([FormField("Press on past a new enemy", "press_on", options=_YES)] if view.fogged else []),
    ]
    phrases = [*status(view, unit, _points_left(view, unit)), *damage_words(unit)]
    hindrance = why_no_shot(view, unit)

    def advice(*, staying: bool) -> list[str]:
        return [*hindrance, *(tip(view, lesson(view, unit, staying=staying)) if is_coached(view) else [])]

    form = HexForm(MoveCommand(piece=unit.ref), fields)
    return UnitPanel(phrases, form, advice(staying=False), advice(staying=True))


def _points_left(view: TableView, unit: Vehicle) -> str:
    """In its present mode, and in the other if it may change and would have more, as its moves include those."""
    if unit.driving.held_to == "stationary":
        return "can't move, as it fired standing still"
    left = Router(view, unit).left(on_road=False)
    words = f"{left} of {left + unit.driving.spent} {points_name(view)} in {unit.current_mode} mode"
    words += by_road(view, unit)
    changes = (Drive(piece=unit.id, mode=mode) for mode in MODES if mode != unit.current_mode)
    for change, plan in with_plans(view, changes if view.position(unit) else ()):
        if plan.router.left(on_road=True) > left:
            words += f" ({plan.router.left(on_road=False)} in {change.mode} mode{by_road(view, plan.router.vehicle)})"
    return words


@unit_panel.register
def _character(unit: Character, view: TableView) -> UnitPanel:
    movement = f"{paces.left(view, unit) * view.scale:g} m to go"
    phrases = [*status(view, unit, movement), *(wound_words(unit) if unit.is_hurt else ())]
    return UnitPanel(phrases, HexForm(MoveCommand(piece=unit.ref), [TO_HEX]), why_no_shot(view, unit))
