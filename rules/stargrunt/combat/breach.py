"""A squad makes a hole in a wall or a door."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import NeedsChoice, Refusal
from rules.core.text import Name, listed
from rules.dice.chances import die, through
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, Reminder, assumed
from rules.engine.ground.placing import layout
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.hexes import Hexside, hexside
from rules.map.names import parse_hex
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import Blast, blast
from rules.stargrunt.combat.penetration import Pierced, try_armor
from rules.stargrunt.ground.markers import show
from rules.stargrunt.ground.sight import hex_of, on_the_ground
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.house_rules.values import Sides
from rules.stargrunt.models.dice import Die, Impact, Pierce
from rules.stargrunt.models.spot import Spot, Structure
from rules.stargrunt.models.squad import Squad, Tool
from rules.stargrunt.models.state import StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import check_morale
from rules.stargrunt.turn.acting import (
    Order,
    OrderCommand,
    activate,
    enemy_unit,
    friendly_fire,
    own_unit,
    report,
    require_able,
)

MAX_SPOTS = 200

Hole: TypeAlias = Literal["none", "small", "full"]

_HOLES: dict[Hole, str] = {"none": "no hole", "small": "a small hole", "full": "a hole to walk through"}


@dataclass(frozen=True)
class BreachPlan:
    """A breach, worked out up to the dice."""

    squad: Squad
    spot: Spot
    pierce: Pierce
    full_multiple: int  # of the armor score, for a full hole
    equal_is_enough: bool
    behind: Squad | None  # whoever explosives would catch

    def hole(self, impact_face: int, armor_face: int) -> Hole:
        impact, armor = self.pierce.impact_score(impact_face), self.pierce.armor_score(armor_face)
        full = self.full_multiple * armor
        if impact > full or (impact == full and self.equal_is_enough):
            return "full"
        return "small" if impact > armor else "none"

    @property
    def holes(self) -> Mapping[Hole, Fraction]:
        """The chance of each size of hole."""
        found = through(self.hole, die(self.pierce.impact.sides), die(self.pierce.armor_die))
        return {hole: found.get(hole, odds.NEVER) for hole in _HOLES}


@dataclass(frozen=True)
class Breached(InSight):
    """An attempt at a breach, and the hole that it left."""

    squad: Squad
    was: Spot
    pierced: Pierced
    hole: Hole
    spot: Spot  # as it is left
    collateral: Blast | None = None

    def named(self) -> Mentions:
        return self.squad, self.collateral.unit if self.collateral else None


class _BreachOptions(Request):
    structure: Structure | None = None
    spot: Name | None = None
    tool: Tool | None = None
    impact: Sides | None = None


class BreachCommand(_BreachOptions, OrderCommand, PreviewableCommand, tag="Breach"):
    """/breach, as typed."""

    squad: str
    behind: str | None = None

    def resolve(self, ctx: ActionContext) -> "Breach":
        squad = names.acting(ctx, self.squad, Squad, "squad")
        behind = names.target(ctx, self.behind, Squad, squad, "behind").id if self.behind else None
        return Breach(squad=squad.id, behind=behind, **self.options(_BreachOptions))


class Breach(_BreachOptions, Order[BreachPlan], tag="sg.breach", command="breach", by="squad"):
    """Try to hole a wall or door."""

    in_battle = LegalOrder("spot")

    squad: PieceId
    behind: PieceId | None = None

    def plan(self, table: Table, actor: Actor) -> BreachPlan:
        squad = own_unit(table, actor, self.squad, Squad)
        if squad.breaching_tool == "none":
            raise Refusal(f"{squad.name} has nothing to breach with. Equip it with /edit field:breaching tool.")
        require_able(table, squad, "breach")
        tool, wall = self.tool or squad.breaching_tool, self._wall(table, squad)
        spot = self._spot(table, wall)
        behind = enemy_unit(table, actor, self.behind, Squad) if self.behind else None
        if wall:
            beyond = (unit for unit, at in on_the_ground(table) if at in wall and unit.id != squad.id)
            behind = next((unit for unit in beyond if isinstance(unit, Squad)), None)
        rules, caught = rules_of(table), behind if tool == "explosives" else None
        impact = Impact(Die("impact", tool, self.impact or squad.impact_of(rules, tool)))
        pierce = Pierce.of(rules, impact, spot.armor(rules), spot.structure)
        equal_is_enough = table.settings.breach == "at-least-double"
        return BreachPlan(squad, spot, pierce, rules.breach.full_multiple, equal_is_enough, caught)

    def asides(self, table: Table, plan: BreachPlan) -> Iterator[Assumed | Reminder]:
        tool = plan.pierce.impact.source
        if behind := table.get(self.behind, Squad):
            yield from friendly_fire(plan.squad, behind)
            if plan.behind is None:
                yield Reminder(f"Only explosives would hurt {behind.name} behind it.")
        yield from (
            ()
            if plan.spot.wall
            else assumed(
                {
                    tool: self.tool is None,
                    "the same spot as before": self.spot is None and plan.spot.small_holes > 0,
                    "nobody behind it": tool == "explosives" and not self.behind,
                }
            )
        )

    def apply(self, ctx: ActionContext, plan: BreachPlan) -> Breached:
        ctx.again = self
        names.remember(ctx, plan.squad)
        pierced = try_armor(ctx, plan.pierce, activate(ctx, plan.squad))
        hole = plan.hole(pierced.impact_face, pierced.armor_face)
        if hole == "none":
            return Breached(plan.squad, plan.spot, pierced, hole, plan.spot)
        spot = plan.spot.but(open=True) if hole == "full" else plan.spot.but(small_holes=plan.spot.small_holes + 1)
        ctx.change_state(StargruntState, spots=ctx.table.state(StargruntState).spots | {spot.key: spot})
        if plan.behind is None:
            return Breached(plan.squad, plan.spot, pierced, hole, spot)
        force = rules_of(ctx.table).breach.collateral_class
        collateral = blast(ctx, show(ctx, plan.behind) if spot.wall else plan.behind, force)
        check_morale(ctx, plan.behind)
        report(ctx, plan.behind)
        return Breached(plan.squad, plan.spot, pierced, hole, spot, collateral)

    def forecast(self, view: TableView, plan: BreachPlan) -> Forecast:
        return Forecast(plan, {_HOLES[hole]: chance for hole, chance in plan.holes.items()})

    def _wall(self, table: Table, squad: Squad) -> Hexside | None:
        """On the map, the wall between the squad and the hex that `spot` names. One with no rival needs no naming."""
        start = hex_of(table, squad)
        if start is None or (self.structure and not table.battle and not layout(table).terrain.walls):
            return None
        land = land_of(table)
        beyond = land.behind_walls(start)
        if not beyond:
            raise Refusal(f"{squad.name} isn't beside a wall that it could breach. Move it next to one.")
        if self.spot is None and beyond[1:]:
            raise NeedsChoice("Toward which hex?", "spot", {str(at): f"{at} · {land.wall(start, at)}" for at in beyond})
        place = parse_hex(self.spot) if self.spot else beyond[0]
        if place not in beyond:
            raise Refusal(f"No whole wall parts {squad.name} from {place}. Name {listed(map(str, beyond), 'or')}.")
        return hexside(start, place)

    def _spot(self, table: Table, wall: Hexside | None) -> Spot:
        if wall:
            fresh = Spot(structure=layout(table).terrain.walls[wall], name="-".join(map(str, wall)), wall=wall)
        elif self.structure:
            fresh = Spot(structure=self.structure, name=self.spot or "")
        else:
            raise Refusal("Say what the wall is made of, with structure. Only a map can tell me that.")
        spots = table.state(StargruntState).spots
        known = spots.get(fresh.key)
        if known is None and len(spots) >= MAX_SPOTS:
            raise Refusal(f"I remember {MAX_SPOTS} holed spots at most. Use one of those; /combat end forgets them.")
        if known and known.open and known.name:
            raise Refusal(f"There is already a way through at “{known.name}”. Name another spot.")
        return known if known and not known.open else fresh


def breaches(view: TableView, unit: Unit) -> Iterator[Breach]:
    if start := hex_of(view, unit):
        yield from (Breach(squad=unit.id, spot=str(at)) for at in land_of(view).behind_walls(start))
    else:
        yield from (Breach(squad=unit.id, structure=structure) for structure in get_args(Structure))
