"""/combat initiative and next."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.replies.card import Card, CardButton, Control, Menu, describe
from bot.replies.markup import bold, code, player, side, small
from cogs.heavy_gear.options import OwnFighter
from cogs.heavy_gear.situation import contest_lines, spectrum_lines, turn_lines
from cogs.shared.dice import check_line, working
from cogs.shared.options import Interaction, Spend, play, staked
from cogs.shared.sheets import at_a_glance, condition
from cogs.shared.situation import turn_order
from cogs.table.rounds import next_round
from rules.core.text import counted, listed
from rules.engine.view import TableView
from rules.heavy_gear.models.battlefield import SeenBattlefield
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn import bidding, sequence
from rules.heavy_gear.turn.bidding import Bid, Bidding, GroupsCounted
from rules.heavy_gear.turn.initiative import InitiativeCommand, InitiativeOrder, NextTurn, TurnPassed
from rules.heavy_gear.turn.rounds import RoundOpened
from rules.heavy_gear.turn.sequence import InitiativeRolled
from rules.heavy_gear.units import crew

SHOWN = 15  # of an initiative order; /combat status pages through all of it


class Turns(commands.GroupCog, group_name="combat", group_description="Rounds, initiative and turns"):
    @app_commands.command()
    @staked
    async def initiative(
        self,
        interaction: Interaction,
        piece: OwnFighter | None = None,
        choice: Literal["roll", "level"] | None = None,
        groups: Range[int, 1, 99] | None = None,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Roll initiative for your pieces or, under the tactical rules, for your leader

        Args:
            piece: Only this piece, or this piece's side
            choice: Tactical: roll Leadership for an action, or take its level
            groups: Tactical: your number of combat groups, to break a tie
        """
        await play(
            interaction, InitiativeCommand(piece=piece, choice=choice, groups=groups, chips=chips, points=points)
        )

    @app_commands.command()
    async def next(self, interaction: Interaction) -> None:
        """Pass the turn to whoever is next"""
        await play(interaction, NextTurn())


def _turn_controls(view: TableView) -> list[Control]:
    """The controls that move the round on from where it stands."""
    field = battlefield(view)
    if not sequence.by_leaders(view):
        next_turn = CardButton("Next turn", NextTurn(after=field.active), primary=True)
        return [next_turn] if sequence.ranking(view) and not field.turns_over else []
    standing = bidding.standing(view)
    if standing.counting:
        counts = {str(groups): counted(groups, "combat group") for groups in range(1, 13)}
        return [Menu("How many combat groups?", InitiativeCommand(round=view.round), "groups", counts)]
    if standing.waiting:
        roll = CardButton("Roll", InitiativeCommand(choice="roll", round=view.round), primary=True)
        return [roll, CardButton("Take level", InitiativeCommand(choice="level", round=view.round))]
    return []


def _steps(view: TableView) -> list[Control]:
    return [*_turn_controls(view), next_round(view)]


@turn_order.register
def _turn_order(field: SeenBattlefield, view: TableView) -> Card:
    ranked = [] if sequence.by_leaders(view) else sequence.ranking(view)
    lines = [f"{bold(sequence.initiative(view, piece))} {at_a_glance(piece, view)}" for piece in ranked]
    return Card(lines, _turn_controls(view))


def _order_lines(view: TableView, rolled: tuple[InitiativeRolled, ...]) -> list[str]:
    checks = {each.piece.id: f" · {working(each.check)}" for each in rolled}
    able = [piece for piece in sequence.ranking(view) if not crew.disabled(view, piece)]
    lines = [
        f"{bold(sequence.initiative(view, piece))} {piece.name}{checks.get(piece.id, '')}" for piece in able[:SHOWN]
    ]
    return lines + [small(f"And {len(able) - SHOWN} more: /combat status lists them all.")] * (len(able) > SHOWN)


@describe.register
def _round_opened(opened: RoundOpened, view: TableView) -> Card:
    lines = [*turn_lines(view), *(_order_lines(view, opened.rolled) if opened.rolled else [])]
    leaderless = [each for each in bidding.contenders(view) if battlefield(view).command(each).leader is None]
    if view.round == 1 and leaderless:
        names = listed((side(view, each) for each in leaderless), most=4)
        lines.append(small(f"{names}: name a leader with {code('/cp leader')} to get Tactical points."))
    return Card([*lines, *spectrum_lines(view)])


@describe.register
def _turn_passed(passed: TurnPassed, view: TableView) -> Card:
    if passed.to is None:
        return Card([bold(f"Everybody has had a turn in round {view.round}.")], _steps(view))
    piece = passed.to
    whose = f" {player(view, piece.owner)}" if piece.owner else ""
    headline = bold(f"{piece.name}'s turn.") + whose
    return Card([headline, small(", ".join(condition(piece, view)))], _steps(view), ping=piece.owner)


@describe.register
def _order(order: InitiativeOrder, view: TableView) -> Card:
    first, *others = order.rolled
    headline = bold("Initiative is rolled." if others else f"{first.piece.name}'s initiative is {first.check.total}.")
    return Card([headline, *_order_lines(view, order.rolled)], _steps(view))


@describe.register
def _latecomer(rolled: InitiativeRolled, view: TableView) -> Card:
    return Card([small(check_line(f"{rolled.piece.name} joins the order: initiative", rolled.check))])


@describe.register
def _bid(bid: Bid, view: TableView) -> Card:
    headline = bold(f"{side(view, bid.side)}: initiative {bid.result}, for {counted(bid.points, 'initiative point')}.")
    how = (
        check_line("Leadership", bid.check)
        if bid.check
        else f"Leadership {bold(bid.result)} · the level, for no action"
    )
    capped = ", up to its own Leadership" if bid.result - bid.tactics > bid.points else ""
    lines = [headline, how, f"Less the enemy's Tactics {bid.tactics}{capped}"]
    return Card(lines, facts={"initiative": bid.result, "points": bid.points})


@describe.register
def _counted(count: GroupsCounted, view: TableView) -> Card:
    return Card([bold(f"{side(view, count.side)} has {counted(count.groups, 'combat group')}.")])


@describe.register
def _contest(contest: Bidding, view: TableView) -> Card:
    return Card(contest_lines(contest, view), _steps(view))
