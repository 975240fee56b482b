"""/squad move, travel, embark and disembark."""

from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.deeds import Move
from cogs.shared import groups
from cogs.shared.map_picture import close_up
from cogs.shared.options import FacingName, Interaction, sends
from cogs.shared.wording import applying
from cogs.stargrunt import working
from cogs.stargrunt.options import Inches, OwnAfv, OwnSquad, OwnUnit
from cogs.stargrunt.panel import (
    distance_words,
)
from cogs.turns.choices import (
    GET_OUT,
    MORE,
    MOVE,
    Caption,
    Offer,
    chance_to,
    offer,
    offered,
)
from rules.engine.view import TableView
from rules.map.layout import Position
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.attack import chance_of_harm
from rules.stargrunt.mines.fields import may_meet_hidden_mines
from rules.stargrunt.models.state import MineKind
from rules.stargrunt.models.unit import Cover, Unit
from rules.stargrunt.movement.move import GOINGS, March, MovePlan, MoveUnit, MoveUnitCommand, UnitMoved
from rules.stargrunt.movement.passengers import (
    Disembark,
    DisembarkCommand,
    Disembarked,
    Embark,
    EmbarkCommand,
    Embarked,
    Ride,
)
from rules.stargrunt.movement.travel import Reorganised, Travel, TravelCommand
from rules.stargrunt.turn.reaction import Dashing


class Marching(commands.GroupCog, group_name="squad", group_description=groups.SQUAD):
    """The /squad commands that move a unit."""

    @app_commands.command()
    @app_commands.choices(terrain=[Choice(name=going, value=going) for going in GOINGS])
    @sends(MoveUnitCommand)
    async def move(
        self,
        interaction: Interaction,
        squad: OwnUnit,
        combat: bool | None = None,
        cover: Cover | None = None,
        defences: bool | None = None,
        to: str | None = None,
        facing: FacingName | None = None,
        distance: Inches | None = None,
        terrain: str | None = None,
        advancing: bool = False,
        preview: bool = False,
    ) -> None:
        """Move a unit for one action: an ordinary move, or a rolled combat move

        Args:
            squad: The squad or vehicle
            combat: Whether to roll a combat move. It does unless you give a hex or a distance
            cover: The cover that it ends in
            defences: Whether it ends in field defences
            to: On a map: a hex, or waypoints such as K7 M6
            facing: On a map: how a vehicle ends up facing. The default is the way it went
            distance: Inches of an ordinary move, to have it checked
            terrain: The ground that it crosses
            advancing: Whether it leaves cover or nears the enemy, which a Shaken unit must test for
            preview: See the odds first, privately
        """

    @app_commands.command()
    @sends(TravelCommand)
    async def travel(self, interaction: Interaction, squad: OwnUnit) -> None:
        """Reorganise to travel fast, or to fight again

        Args:
            squad: The squad or vehicle
        """

    @app_commands.command()
    @sends(EmbarkCommand)
    async def embark(self, interaction: Interaction, squad: OwnSquad, vehicle: OwnAfv) -> None:
        """Board a vehicle nearby, for one action

        Args:
            squad: The passengers
            vehicle: A friendly vehicle with room
        """

    @app_commands.command()
    @sends(DisembarkCommand)
    async def disembark(
        self, interaction: Interaction, squad: OwnSquad, to: str | None = None, cover: Cover | None = None
    ) -> None:
        """Leave a vehicle for somewhere nearby, for one action

        Args:
            squad: The passengers
            to: On a map: a hex. The default is the best cover in reach
            cover: Without a map: the cover that it ends in
        """


@describe.register
def _moved(moved: UnitMoved, view: TableView) -> Card:
    plan, advance, route = moved.plan, moved.advance, moved.route
    name, dice = plan.unit.name, [*map(working.tried_line, moved.tests), *working.advance_lines(advance)]
    if advance is None:
        return Card(
            headline=f"{name} won't {plan.qualms[len(moved.tests) - 1].risk}", working=dice, accent=Accent.FAILURE
        )
    if route is None:
        rolled = advance.inches
        slowed = applying(
            (rolled and plan.cost > 1, f"That is {working.measured(round(rolled / plan.cost, 1))} of this ground.")
        )
        headline = f"{name} moves {working.measured(rolled)}" if rolled else f"{name} moves"
        return Card(slowed, headline=headline, working=dice, facts={"inches": rolled} if rolled else {})
    deed = "runs into mines at" if moved.mined else "moves to" if route.hexes[1:] else "turns at"
    facing = f", facing {moved.facing}" if moved.facing else ""
    return Card(
        headline=f"{name} {deed} {route.end}{facing}",
        lines=applying(
            (plan.route and plan.route.end != route.end and not moved.mined, "It falls short of where it was going.")
        ),
        working=[f"{' '.join(map(str, route.hexes))} · {working.measured(route.cost)}", *dice],
        deeds=[Move(name, route.hexes)],
        facts={"piece": name, "path": list(map(str, route.hexes)), "cost": route.cost, "facing": moved.facing},
        drawing=close_up(view, route.hexes, plan.unit),
        quiet=not (dice or moved.mined),
    )


def mine_warning(unit: Unit, mines: Sequence[MineKind], view: TableView) -> list[str]:
    harm = chance_of_harm(rules_of(view), unit, mines)
    return applying((mines, f"mines: {chance_to('be crippled' if unit.driven else 'lose figures', harm)}"))


@describe.register
def _move_plan(plan: MovePlan, view: TableView) -> Card:
    goal = f" toward {plan.route.end}" if plan.route else ""
    tests = [working.trial_line(qualm.trial) for qualm in plan.qualms]
    picture = close_up(view, plan.route.hexes, plan.unit) if plan.route else None
    return Card(
        [f"It ends in {risk}." for risk in mine_warning(plan.unit, plan.mines, view)],
        headline=f"{plan.unit.name} moves{goal}",
        working=tests,
        drawing=picture,
    )


@describe.register
def _dashing(dashing: Dashing, view: TableView) -> Card:
    line = "The enemy may fire on it first. It goes on afterwards, if it can."
    return Card([line], headline=f"{dashing.unit.name} moves with both its actions", quiet=True)


@describe.register
def _reorganised(done: Reorganised, view: TableView) -> Card:
    if done.unit.travelling:
        move = working.measured(done.unit.allowance(rules_of(view)))
        return Card(
            [f"It moves {move} an action, and can do nothing else."], headline=f"{done.unit.name} is travelling"
        )
    return Card(headline=f"{done.unit.name} is ready to fight again")


@describe.register
def _embarked(done: Embarked, view: TableView) -> Card:
    squad, vehicle = done.ride.squad.name, done.ride.vehicle.name
    deed = "boards" if done.aboard else "runs into mines short of" if done.mined else "won't leave its position for"
    return Card(
        headline=f"{squad} {deed} {vehicle}",
        working=list(map(working.tried_line, done.tests)),
        accent=Accent.of(done.aboard),
    )


@describe.register
def _disembarked(done: Disembarked, view: TableView) -> Card:
    route = done.ride.route
    headline = f"{done.ride.squad.name} leaves {done.ride.vehicle.name}" + (f" for {route.end}" if route else "")
    return Card(headline=headline, drawing=close_up(view, route.hexes, done.ride.squad) if route else None)


@offer.register
def _march(march: March, view: TableView) -> Offer:
    def caption(plan: MovePlan) -> Caption:
        assert plan.route is not None
        # Reaction fire may stop a second move, and who could fire is a secret.
        unsure = plan.unit.turn.dashing
        rolls = plan.combat or plan.qualms
        getting_there = chance_to("get there", plan.reaches, estimate=unsure or may_meet_hidden_mines(view, plan.unit))
        odds = [
            *mine_warning(plan.unit, plan.mines, view),
            *applying((unsure, "may draw fire"), (rolls, getting_there)),
        ]
        way = distance_words(plan.route.cost, len(plan.route.hexes) - 1)
        words = way if march.waypoints else f"Face {march.facing} · an action"
        return Caption(words, ", ".join(odds))

    given = f"{view.pieces[march.unit].name} moves on"
    if not march.waypoints:
        return Offer("Turn on the spot…", caption, given=given)
    return Offer(
        "Combat move…" if march.combat else MOVE, caption, Position(hex=march.waypoints[-1], facing=march.facing), given
    )


@offer.register
def _by_hand(move: MoveUnit, view: TableView) -> Offer:
    def caption(plan: MovePlan) -> Caption:
        ending = "in the open" if move.cover == "none" else f"in {move.cover} cover"
        odds = chance_to("move", plan.reaches if plan.qualms else None)
        return Caption(f"{'Combat' if move.combat else 'Ordinary'} move, ending {ending}", odds)

    return Offer(MOVE, caption, given=f"{view.pieces[move.unit].name} moves on")


@offer.register
def _disembark(order: Disembark, view: TableView) -> Offer:
    def caption(ride: Ride) -> Caption:
        return Caption("", ", ".join(mine_warning(ride.squad, ride.mines, view)))

    if order.to:
        return Offer(GET_OUT, caption, Position(hex=order.to))
    cover = "no" if order.cover == "none" else order.cover
    return Offer(MOVE, lambda plan: Caption(f"Get out, into {cover} cover"))


offered(Embark, MORE, lambda order, plan, view: f"Board {view.pieces[order.vehicle].name}")
offered(Travel, MORE, lambda order, plan, view: "Travel: farther, but no fighting" if order.on else "Stop travelling")
