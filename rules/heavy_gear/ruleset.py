"""Heavy Gear, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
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
from rules.engine.series import Listing
from rules.engine.view import TableView
from rules.heavy_gear.characters import imports
from rules.heavy_gear.combat.defence import cover_of
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.infantry import conduct as infantry_conduct  # noqa: F401
from rules.heavy_gear.infantry.riding import hide_passengers
from rules.heavy_gear.infantry.squad import Infantry
from rules.heavy_gear.infantry.stock import squads
from rules.heavy_gear.kinds import characters, vehicles  # noqa: F401  (each registers its conduct)
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models import stock
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.prices.outfitter import HeavyGearOutfitter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.sensors import watching
from rules.heavy_gear.sensors.landscape import landscape_of
from rules.heavy_gear.space import conduct as space_conduct  # noqa: F401
from rules.heavy_gear.space.spacecraft import Spacecraft
from rules.heavy_gear.turn import options, rounds
from rules.heavy_gear.turn.kept import HeavyGearTurns
from rules.heavy_gear.units import appearance, crew, equipment, removal
from rules.heavy_gear.units.rolling import FighterSkills
from rules.map.hexes import Hex
from rules.map.step_costs import StepCosts


class HeavyGear(Ruleset[Fighter]):
    """Characters and vehicles, under the RPG addenda or the tactical house rules."""

    kinds = (Character, Vehicle, Infantry, Spacecraft)
    section = HeavyGearRules
    outfitter = HeavyGearOutfitter()
    skills = FighterSkills()
    turns = HeavyGearTurns()

    def profiles(self, rules: HouseRules) -> Iterable[Fighter]:
        numbers = rules.section(HeavyGearRules)
        return [piece.but(profile=piece.name) for piece in (*stock.profiles(numbers), *squads(numbers))]

    def strength(self, rules: HouseRules, piece: Fighter) -> int:
        return piece.strength_under(rules.section(HeavyGearRules))

    def on(self, ctx: ActionContext, event: Announcement) -> None:
        match event:
            case RoundOpening(rolling):
                rounds.open_round(ctx, rolling)
            case RoundClosing():
                rounds.close_round(ctx)
            case CombatClosing():
                rounds.close_combat(ctx)
            case PieceLeaving(piece):
                removal.release(ctx, piece)
            case MapReplaced():
                rounds.leave_map(ctx)
            case GroundChanged():
                hide_passengers(ctx)
                zones.lift_blocked(ctx)
                watching.drop_blocked_sweeps(ctx)

    def actions(self, view: TableView, piece: Fighter) -> Listing[Action[Any]]:
        return options.actions(view, piece)

    def seen_state(self, table: Table, known: Mapping[PieceId, Piece], allegiance: Sequence[Side]) -> GameState:
        return appearance.seen_battlefield(table, known, allegiance)

    def seen_as(self, table: Table, piece: Fighter) -> Fighter:
        return appearance.from_outside(piece, table.rules)

    def detected(self, table: Table, watchers: Sequence[Fighter], targets: Sequence[Piece]) -> set[PieceId]:
        """Another game's pieces are seen as in `sees_into`."""
        able = [unit for unit in watchers if not crew.disabled(table, unit)]
        fighters = [target for target in targets if isinstance(target, Fighter)]
        others = [target for target in targets if not isinstance(target, Fighter)]
        return watching.detected(table, able, fighters) | super().detected(table, able, others)

    def sees_into(self, table: Table, watcher: Fighter, hexes: Iterable[Hex]) -> set[Hex]:
        return watching.sees_into(table, watcher, hexes)

    def gives_cover(self, table: Table, piece: Fighter, place: Hex) -> bool:
        return landscape_of(table).cover(place, None) > 0 or cover_of(table, piece, place) != "none"

    def objection_to(self, table: Table, piece: Fighter, place: Hex) -> str | None:
        return conduct(piece, table).objection_to(place)

    def step_costs(self, table: Table, piece: Fighter) -> tuple[StepCosts, ...]:
        return tuple(gait.costs for gait in conduct(piece, table).gaits())

    def expiring(self, view: TableView) -> list[str]:
        return rounds.expiring(view)

    def partners(self, table: Table, piece: Fighter) -> list[Piece]:
        return list({p.id: p for p in (crew.operator(table, piece), crew.unit(table, piece))}.values())

    def read_equipment(
        self, rules: HouseRules, piece: Fighter, values: dict[str, str]
    ) -> tuple[Fighter, Sequence[str]]:
        return equipment.read_columns(rules.section(HeavyGearRules), piece, values)

    def read_foreign(self, rules: HouseRules, document: object) -> tuple[dict[str, str], list[str]] | None:
        return imports.read(rules.section(HeavyGearRules), document)

    def write_equipment(self, rules: HouseRules, piece: Fighter, base: Fighter) -> dict[str, Any]:
        return equipment.write_columns(rules.section(HeavyGearRules), piece, base)
