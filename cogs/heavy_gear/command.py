"""/cp."""

from collections.abc import Iterable
from typing import Any

from discord import app_commands
from discord.app_commands import Namespace, Range, Transform
from discord.ext import commands

from bot.app.corrections import RerollDie
from bot.app.queries import Query
from bot.replies.card import Accent, Card, Menu, describe
from bot.replies.markup import bold, code, side
from cogs.heavy_gear.options import AnyFighter, OwnFighter, PlacedFighter
from cogs.heavy_gear.panel.captions import name_of
from cogs.heavy_gear.situation import POINT, command_line, command_lines
from cogs.shared.options import Count, FacingName, Interaction, Side, Suggested, play, sends
from cogs.shared.wording import applying
from cogs.turns.choices import Caption, Offer, chance_to, offer, offered, prompt
from rules.core.piece import Piece
from rules.core.text import counted, fold
from rules.engine.action import Action
from rules.engine.view import TableView
from rules.heavy_gear.command import leaders, points
from rules.heavy_gear.command.appointing import LeaderNamed, NameLeaderCommand
from rules.heavy_gear.command.correcting import PointsSet, SetPointsCommand
from rules.heavy_gear.command.leaders import Succession, TacticalPointsDrawn
from rules.heavy_gear.command.points import PointsPaid
from rules.heavy_gear.command.spending import (
    GeneratePoints,
    GeneratePointsCommand,
    GivePoints,
    GivePointsCommand,
    PointsGenerated,
    PointsGiven,
    PointsUsed,
    SpendingPlan,
    SpendPoints,
    SpendPointsCommand,
)
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.tactics import chances
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.interrupts import ExtraAction
from rules.heavy_gear.units import crew

POINTS = "Command points…"
_USES = {
    "action": "Buy an extra action",
    "early": "Act out of sequence",
    "defence": "Buy +{bonus} on the next defence",
    "dice": "Buy a die for the next roll",
    "pivot": "Pivot",
}
_REASONS = {  # an action or a die needs none, as the hint goes on to its shot
    "early": "It has a good shot to take before the enemy can. The point is spent only if they move first.",
    "pivot": "An enemy is behind it, and it does better to face that way.",
}
_BOUGHT = {
    "action": "takes an extra action, at no penalty",
    "early": "acts out of sequence",
    "defence": "gets +{rules.defence_bonus} on its next defence",
    "pivot": "turns, up to {rules.pivot_degrees}°",
}


class _Uses(Suggested):
    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return points.prices(view)


class CommandPoints(commands.GroupCog, group_name="cp", group_description="Heavy Gear: leaders and command points"):
    """The /cp commands."""

    @app_commands.command()
    @sends(NameLeaderCommand)
    async def leader(self, interaction: Interaction, piece: AnyFighter, assistant: AnyFighter | None = None) -> None:
        """Name your side's leader, who brings its command points

        Args:
            piece: The leader
            assistant: Under the tactical rules, who takes over if the leader falls
        """

    @app_commands.command()
    @sends(GeneratePointsCommand)
    async def generate(self, interaction: Interaction) -> None:
        """Trade your leader's action for command points to hand out this round"""

    @app_commands.command()
    @sends(GivePointsCommand)
    async def give(self, interaction: Interaction, piece: PlacedFighter, count: Count = 1) -> None:
        """Hand the command points that your leader generated to one of the group

        Args:
            piece: Who gets them
            count: How many
        """

    @app_commands.command()
    async def spend(
        self,
        interaction: Interaction,
        use: Transform[str, _Uses],
        piece: OwnFighter | None = None,
        count: Count = 1,
        facing: FacingName | None = None,
    ) -> None:
        """Spend command points

        Args:
            use: What they buy. The list follows the table's rules
            piece: For whom, if not your usual piece
            count: How many times
            facing: For a pivot on a map: the new facing
        """
        if fold(use).startswith("re"):
            await play(interaction, RerollDie(count=count, pay="point", piece=piece))
        else:
            await play(interaction, SpendPointsCommand(use=use, piece=piece, count=count, facing=facing))

    @app_commands.command(name="set")
    @sends(SetPointsCommand)
    async def set_(
        self,
        interaction: Interaction,
        side: Side | None = None,
        tactical: Range[int, 0, 99] | None = None,
        initiative: Range[int, 0, 99] | None = None,
    ) -> None:
        """GM: correct a side's command points

        Args:
            side: Whose, if not your own
            tactical: How many it should have for the whole combat
            initiative: How many it should have for this round, from its initiative
        """

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Each side's leader and points, and what your pieces can spend"""
        await play(interaction, CommandStatus())


class CommandStatus(Query, tag="CommandStatus"):
    """Each side's leader and points, and what the caller's pieces can spend."""

    def render(self, view: TableView) -> Card:
        own = crew.controlled(view, view.viewer)
        lines = command_lines(view)
        lines = lines or [f"No side has a leader. Name one with {code('/cp leader')}."]
        if battlefield(view).commands or view.seat(view.viewer).points:
            lines += [_spendable(view, piece) for piece in own]
        prices = [f"{use} {price}" for use, price in points.prices(view).items()]
        return Card(lines, headline="Command points", working=[f"Prices: {', '.join(prices)}."])


def _spendable(view: TableView, piece: Fighter) -> str:
    used = f"{crew.operator(view, piece).turn.points_spent} of {points.cap(view, piece)} used this round"
    return f"{piece.name} can spend {bold(sum(points.available(view, piece)))} · {used}"


@describe.register
def _named(named: LeaderNamed, view: TableView) -> Card:
    leader = named.leader
    notes = []
    if not (sequence.by_leaders(view) or leaders.is_group(view, leader.side)):
        notes = [f"It takes a group of {rules_of(view).command.group_size} or more to generate points."]
    elif not view.round:
        notes = ["Its command points come when combat starts."]
    assistant = [f"{named.assistant.name} is the assistant."] if named.assistant else []
    return Card(assistant, headline=f"{leader.name} leads {side(view, leader.side)}", working=notes)


@describe.register
def _drawn(drawn: TacticalPointsDrawn, view: TableView) -> Card:
    pool, leader = bold(counted(drawn.points, POINT)), crew.operator(view, drawn.leader)
    return Card([f"{side(view, drawn.side)}: {pool} for the whole combat, from {leader.name}."])


@describe.register
def _succession(succession: Succession, view: TableView) -> Card:
    return Card([f"{bold(succession.heir.name)} takes command."])


@describe.register
def _generated(generated: PointsGenerated, view: TableView) -> Card:
    leader = generated.leader
    headline = f"{leader.name} spends an action for {counted(generated.points, POINT)}"
    group = [piece for piece in crew.in_view(view, leader.side) if piece.id != leader.id]
    menu = Menu("Give a point to…", GivePointsCommand(), "piece", {piece.ref: piece.name for piece in group})
    return Card(
        headline=headline,
        working=["Hand them to the rest of the group. Any not spent this round are lost."],
        controls=[menu] if generated.points else [],
        accent=Accent.of(generated.points),
        facts={"points": generated.points},
    )


@describe.register
def _given(given: PointsGiven, view: TableView) -> Card:
    count, sent = counted(given.count, POINT), given.sent
    through = sent is None or sent.through
    given_to = f"{given.leader.name} gives {given.piece.name} {count}"
    return Card(
        headline=given_to if through else f"Jammed: {given.piece.name} gets nothing",
        lines=[
            *applying((not through, f"{given.leader.name} keeps the points.")),
            *applying((view.shares([given.piece.side]), command_line(view, given.piece.side))),
        ],
        working=describe(sent, view).working if sent and sent.check else [],
        accent=Accent.of(through),
    )


@describe.register
def _used(used: PointsUsed, view: TableView) -> Card:
    if used.use == "dice":
        return Card(headline=f"{used.piece.name} buys {counted(used.count, 'die', 'dice')} for its next roll")
    if used.facing:
        return Card(headline=f"{used.piece.name} pivots to face {used.facing}", quiet=True)
    if used.use == "pivot" and view.position(used.piece):
        return Card(
            [f"Its next turn costs no MP: give {code('/move facing')}."], headline=f"{used.piece.name} may pivot"
        )
    times = f", {used.count} times" if used.count > 1 else ""
    bought = _BOUGHT[used.use].format(rules=rules_of(view).command)
    return Card(headline=f"{used.piece.name} {bought}{times}")


@describe.register
def _paid(paid: PointsPaid, view: TableView) -> Card:
    left = applying(
        (paid.points.tcp, f"{paid.left.tcp or 0} left for the combat"),
        (paid.points.icp, f"{paid.left.icp} left for this round"),
    )
    return Card(working=[" · ".join([f"{paid.piece.name} spends {counted(sum(paid.points), POINT)}", *left])])


@describe.register
def _set(corrected: PointsSet, view: TableView) -> Card:
    now = [command_line(view, corrected.side)] if view.shares([corrected.side]) else []
    return Card(now, headline=f"{side(view, corrected.side)}'s command points are corrected")


@prompt.register
def _extra_action(extra: ExtraAction, view: TableView, unit: Piece | None) -> Card:
    return Card(["It can use its bought action now, without moving."], headline="An extra action")


@offer.register
def _spending(order: SpendPoints, view: TableView) -> Offer:
    use = _USES[order.use].format(bonus=rules_of(view).command.defence_bonus)
    words = f"{use}{f' to face {order.facing}' if order.facing else ''} · {name_of(view, order.piece)}"

    def caption(plan: SpendingPlan) -> Caption:
        odds = _through_jamming(order, plan, view) if plan.caller else ""
        return Caption(f"{words} · {counted(plan.price, 'command point')}", odds, why=_REASONS.get(order.use, ""))

    return Offer(POINTS, caption, given=words)


def _giving(order: GivePoints, plan: object, view: TableView) -> Caption:
    return Caption(f"Give a command point to {name_of(view, order.piece)}", _through_jamming(order, plan, view))


def _through_jamming(order: Action[Any], plan: object, view: TableView) -> str:
    return chance_to("get through the jamming", chances.of_passing(view, order, plan))


offered(GeneratePoints, POINTS, "Generate command points to hand out · the leader's action")
offered(GivePoints, POINTS, _giving)
