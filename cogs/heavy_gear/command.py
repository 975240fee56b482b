"""/cp."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.app.queries import Query
from bot.replies.card import Card, Menu, describe
from bot.replies.markup import bold, code, side, small
from cogs.heavy_gear.options import AnyFighter, OwnFighter, PlacedFighter
from cogs.heavy_gear.situation import command_line, command_lines
from cogs.shared.options import Count, Interaction, Suggested, play
from cogs.shared.sheets import applying
from cogs.table.corrections import RerollDie
from rules.core.people import Actor, UserId
from rules.core.text import counted, fold, listed
from rules.engine.state import Table
from rules.heavy_gear.command import leaders, points
from rules.heavy_gear.command.leaders import Succession, TacticalPointsDrawn
from rules.heavy_gear.command.points import PointsPaid
from rules.heavy_gear.command.spending import (
    USES,
    GeneratePoints,
    GivePoints,
    LeaderNamed,
    NameLeader,
    PointsGenerated,
    PointsGiven,
    PointsUsed,
    SpendPoints,
)
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew

_KINDS = (("LCP", "LCP"), ("ICP", "ICP"), ("point from a chip", "points from chips"), ("TCP", "TCP"))
_BOUGHT = {
    "action": "takes an extra action, at no penalty",
    "early": "acts out of sequence",
    "defence": "gets +2 on its next defence",
    "pivot": "turns, up to 180°",
}


class _Uses(Suggested):
    def suggest(self, table: Table, user: UserId, given: Namespace) -> Iterable[str]:
        return USES[table.settings.command_points]


class CommandPoints(commands.GroupCog, group_name="cp", group_description="Heavy Gear: leaders and command points"):
    @app_commands.command()
    async def leader(self, interaction: Interaction, piece: AnyFighter, assistant: AnyFighter | None = None) -> None:
        """Name your side's leader, who brings its Tactical points

        Args:
            piece: The leader
            assistant: Under the tactical rules, who takes over if the leader falls
        """
        await play(interaction, NameLeader(piece=piece, assistant=assistant))

    @app_commands.command()
    async def generate(self, interaction: Interaction) -> None:
        """Trade your leader's action for this round's Leadership points"""
        await play(interaction, GeneratePoints())

    @app_commands.command()
    async def give(self, interaction: Interaction, piece: PlacedFighter, count: Count = 1) -> None:
        """Hand your leader's Leadership points to one of the group

        Args:
            piece: Who gets them
            count: How many
        """
        await play(interaction, GivePoints(piece=piece, count=count))

    @app_commands.command()
    async def spend(
        self, interaction: Interaction, use: Transform[str, _Uses], piece: OwnFighter | None = None, count: Count = 1
    ) -> None:
        """Spend command points

        Args:
            use: What they buy. The list follows the table's rules
            piece: For whom, if not your usual piece
            count: How many times
        """
        if fold(use).startswith("re"):
            await play(interaction, RerollDie(count=count, pay="point", piece=piece))
        else:
            await play(interaction, SpendPoints(use=use, piece=piece, count=count))

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Each side's leader and points, and what your pieces can spend"""
        await play(interaction, CommandStatus())


class CommandStatus(Query, tag="CommandStatus"):
    def render(self, table: Table, actor: Actor) -> Card:
        own = crew.controlled(table, actor.id)
        unseen = {p.side: None for p in own if all(member.hidden for member in crew.units(table, p.side))}
        lines = [*command_lines(table), *(command_line(table, whose) for whose in unseen)]
        lines = lines or [f"No side has a leader. Name one with {code('/cp leader')}."]
        if table.battlefield.commands or table.seat(actor.id).points:
            lines += [_spendable(table, piece) for piece in own]
        prices = [f"{use} {price}" for use, price in USES[table.settings.command_points].items()]
        return Card([bold("Command points"), *lines, small(f"Prices: {', '.join(prices)}.")])


def _spendable(table: Table, piece: Fighter) -> str:
    used = f"{crew.operator(table, piece).turn.points_spent} of {points.cap(table, piece)} used this round"
    return f"{piece.name} can spend {bold(sum(points.available(table, piece)))} · {used}"


@describe.register
def _named(named: LeaderNamed, table: Table) -> Card:
    leader = named.leader
    assistant = f" {named.assistant.name} is the assistant." if named.assistant else ""
    lines = [bold(f"{leader.name} leads {side(table, leader.side)}.") + assistant]
    if not (sequence.by_leaders(table) or leaders.is_group(table, leader.side)):
        lines.append(small("A lone character generates no points: a group is two or more."))
    elif not table.round:
        lines.append(small("Tactical points are drawn when combat starts."))
    return Card(lines)


@describe.register
def _drawn(drawn: TacticalPointsDrawn, table: Table) -> Card:
    if drawn.leader.hidden:
        return Card()
    pool, leader = bold(counted(drawn.points, "Tactical point")), crew.operator(table, drawn.leader)
    return Card([f"{side(table, drawn.side)}: {pool} for the whole combat, from {leader.name}."])


@describe.register
def _succession(succession: Succession, table: Table) -> Card:
    return Card([f"{bold(succession.heir.name)} takes command."])


@describe.register
def _generated(generated: PointsGenerated, table: Table) -> Card:
    leader = generated.leader
    headline = bold(f"{leader.name} spends an action for {counted(generated.points, 'Leadership point')}.")
    group = [piece for piece in crew.in_view(table, leader.side) if piece.id != leader.id]
    menu = Menu("Give a point to…", GivePoints(), "piece", {piece.ref: piece.name for piece in group})
    lines = [headline, small("They are for the others, and lapse with the round.")]
    return Card(lines, [menu] if generated.points else [], {"points": generated.points})


@describe.register
def _given(given: PointsGiven, table: Table) -> Card:
    count, sent = counted(given.count, "Leadership point"), given.sent
    if sent and not sent.through:
        headline = f"{bold(f'Jammed: {given.piece.name} gets nothing.')} {given.leader.name} keeps the points"
    else:
        headline = bold(f"{given.leader.name} gives {given.piece.name} {count}.")
    roll = [describe(sent, table).lines[1]] if sent and sent.check else []
    return Card([headline, *roll, command_line(table, given.piece.side)])


@describe.register
def _used(used: PointsUsed, table: Table) -> Card:
    if used.use == "dice":
        return Card([bold(f"{used.piece.name} buys {counted(used.count, 'die', 'dice')} for its next roll.")])
    times = f", {used.count} times" if used.count > 1 else ""
    return Card([bold(f"{used.piece.name} {_BOUGHT[used.use]}{times}.")])


@describe.register
def _paid(paid: PointsPaid, table: Table) -> Card:
    kinds = listed(counted(count, *kind) for count, kind in zip(paid.points, _KINDS, strict=True) if count)
    command = table.battlefield.command(paid.piece.side)
    left = applying((paid.points.tcp, f"{command.tcp} TCP"), (paid.points.icp, f"{command.icp} ICP"))
    return Card([f"{paid.piece.name} spends {kinds}" + (f" · {listed(left)} left" if left else "")])
