"""Stargrunt II, as the engine sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rules.core.piece import Piece, PieceId, Side
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.interfaces.announcements import (
    Announcement,
    CombatClosing,
    GroundChanged,
    MapReplaced,
    PieceLeaving,
    RoundClosing,
    RoundOpening,
)
from rules.engine.interfaces.ruleset import Ruleset
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.state import GameState, Table
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.layout import REFEREE
from rules.map.lines import Blocker
from rules.map.step_costs import StepCosts
from rules.stargrunt import appearance, equipment
from rules.stargrunt.artillery.landing import due_missions, land
from rules.stargrunt.casevac import conduct as casevac_conduct  # noqa: F401  (each registers what its kind does)
from rules.stargrunt.casevac.calling import bring_casevacs
from rules.stargrunt.casevac.vehicle import Casevac
from rules.stargrunt.ground import markers, standing
from rules.stargrunt.ground.sight import on_the_ground
from rules.stargrunt.ground.smoke import clear_smoke
from rules.stargrunt.ground.terrain import land_of, step_costs
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.mines.fields import as_seen
from rules.stargrunt.models import stock
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.state import StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.movement.retreat import rout
from rules.stargrunt.prices import StargruntOutfitter
from rules.stargrunt.snipers import conduct, fire  # noqa: F401
from rules.stargrunt.snipers.sniper import Sniper
from rules.stargrunt.turn import options
from rules.stargrunt.turn.kept import StargruntTurns, open_turn

KINDS: tuple[type[Unit], ...] = (Squad, Afv, Sniper, Casevac)


class Stargrunt(Ruleset[Unit]):
    """Squads and fighting vehicles. As on a real table, the markers and armor of a unit in view are open to all."""

    kinds = KINDS
    game = "stargrunt"
    section = StargruntRules
    outfitter = StargruntOutfitter()
    turns = StargruntTurns()

    def profiles(self, rules: HouseRules) -> Iterable[Unit]:
        return [piece.but(profile=piece.name) for piece in stock.profiles(KINDS)]

    def on(self, ctx: ActionContext, event: Announcement) -> None:
        if not (ctx.table.every(Unit) or StargruntState.kind_name() in ctx.table.games):
            return
        match event:
            case RoundOpening():
                _open_turn(ctx)
            case RoundClosing():
                _end_phase(ctx)
            case CombatClosing():
                ctx.change_state(StargruntState, **vars(StargruntState()))
            case PieceLeaving(Unit() as vehicle):
                for squad in standing.passengers(ctx.table, vehicle):
                    ctx.put(squad.but(aboard=None))
            case MapReplaced():
                spots = {key: spot for key, spot in ctx.table.state(StargruntState).spots.items() if not spot.wall}
                ctx.change_state(StargruntState, spots=spots, missions=(), bursts=(), smoke=(), minefields=())
            case GroundChanged():
                standing.settle(ctx)

    def actions(self, view: TableView, piece: Unit) -> Iterator[Action[Any]]:
        return options.actions(view, piece)

    def seen_state(self, table: Table, known: Mapping[PieceId, Piece], allegiance: Sequence[Side]) -> GameState:
        state = table.state(StargruntState)
        if not (state.missions or state.minefields or (table.map and table.every(Unit))):
            return state
        missions = [mission.but(aim=None) for mission in state.missions]
        # Without fog a viewer has no allegiance, but their own units come with whole cards and not as copies.
        sides = {*allegiance, *(unit.side for unit in table.every(Unit) if known.get(unit.id) is unit)}
        mines = as_seen(table, {field.side for field in state.minefields} if REFEREE in allegiance else sides)
        return state.but(missions=missions, markers=markers.markers(table), **mines)

    def seen_as(self, table: Table, piece: Unit) -> Unit:
        return appearance.from_outside(piece, table.rules)

    def detected(self, table: Table, watchers: Sequence[Unit], targets: Sequence[Piece]) -> set[PieceId]:
        units = [target for target in targets if isinstance(target, Unit)]
        others = [target for target in targets if not isinstance(target, Unit)]
        return markers.detected(table, watchers, units) | super().detected(table, watchers, others)

    def blocker(self, table: Table, start: Hex, end: Hex) -> Blocker | None:
        return land_of(table).blocker(start, end) if table.map else None

    def gives_cover(self, table: Table, piece: Unit, place: Hex) -> bool:
        return land_of(table).cover(place) != "none"

    def objection_to(self, table: Table, piece: Unit, place: Hex) -> str | None:
        return standing.objection(table, piece, place)

    def step_costs(self, table: Table, piece: Unit) -> tuple[StepCosts, ...]:
        return (step_costs(land_of(table), piece),)

    def read_equipment(self, rules: HouseRules, piece: Unit, values: dict[str, str]) -> tuple[Unit, Sequence[str]]:
        return piece, equipment.expand(piece, values)

    def write_equipment(self, rules: HouseRules, piece: Unit, base: Unit) -> dict[str, Any]:
        # Without lv beside it, a leader column is read as the leadership value.
        return {"lv": piece.lv} if isinstance(piece, Squad) and piece.leader != 1 else {}


def _open_turn(ctx: ActionContext) -> None:
    for unit, place in on_the_ground(ctx.table) if ctx.table.round == 1 else ():
        if unit.hidden:
            markers.lay_dummies(ctx, unit, place)
    bring_casevacs(ctx)
    if ctx.table.kept and ctx.table.game == "stargrunt":
        open_turn(ctx)


def _end_phase(ctx: ActionContext) -> None:
    ctx.change_state(StargruntState, bursts=(), supported=(), forfeit=None)
    for mission in due_missions(ctx.table):
        ctx.tell(land(ctx, mission))
    clear_smoke(ctx)
    rout(ctx)
