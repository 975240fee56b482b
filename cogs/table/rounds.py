"""/combat."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.app.queries import Query
from bot.replies.card import Card, CardButton, Control, Menu, describe
from bot.replies.markup import bold, code, player, side, small
from cogs.heavy_gear.options import OwnFighter
from cogs.heavy_gear.situation import contest_lines, situation, spectrum_lines, turn_lines
from cogs.shared.dice import check_line, working
from cogs.shared.options import Interaction, Side, Spend, play, staked
from cogs.shared.sheets import at_a_glance, condition
from rules.actions.rounds import CombatEnded, EndCombat, NextRound, RoundBegan, StartCombat
from rules.core.people import Actor
from rules.core.piece import Piece
from rules.core.text import counted, listed
from rules.engine.state import Table
from rules.heavy_gear.combat.waiting import CancelAttack, Defend
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.turn import initiative, sequence
from rules.heavy_gear.turn.initiative import (
    Bid,
    Bidding,
    GroupsCounted,
    Initiative,
    InitiativeOrder,
    NextTurn,
    TurnPassed,
)
from rules.heavy_gear.turn.sequence import InitiativeRolled
from rules.heavy_gear.units import crew

SHOWN = 15  # of an initiative order; /combat status pages through all of it


class Combat(commands.GroupCog, group_name="combat", group_description="Rounds, initiative and turns"):
    @app_commands.command()
    async def start(self, interaction: Interaction, sides: Side | None = None) -> None:
        """GM: begin round 1, with initiative and command points

        Args:
            sides: Who rolls initiative now, with commas. The default is everybody
        """
        await play(interaction, StartCombat(sides=sides))

    @app_commands.command()
    async def round(self, interaction: Interaction) -> None:
        """GM: end the round, expire what it held, and begin the next"""
        await play(interaction, NextRound())

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the combat. Wounds, damage and ammunition stay"""
        await play(interaction, EndCombat())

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
        await play(interaction, Initiative(piece=piece, choice=choice, groups=groups, chips=chips, points=points))

    @app_commands.command()
    async def next(self, interaction: Interaction) -> None:
        """Pass the turn to whoever is next"""
        await play(interaction, NextTurn())

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """The round, the order of turns, points, jamming, zones and waiting attacks"""
        await play(interaction, CombatStatus())


def _steps(table: Table) -> list[Control]:
    """The buttons that move the combat on from where it stands."""
    next_round = CardButton("Next round", NextRound(after=table.rounds_ended))
    if not sequence.by_leaders(table):
        next_turn = CardButton("Next turn", NextTurn(after=table.battlefield.active), primary=True)
        return [next_turn, next_round] if sequence.order(table) and not table.battlefield.turns_over else [next_round]
    contest = initiative.standing(table)
    if contest.counting:
        counts = {str(groups): counted(groups, "combat group") for groups in range(1, 13)}
        return [Menu("How many combat groups?", Initiative(round=table.round), "groups", counts), next_round]
    if contest.waiting:
        roll = CardButton("Roll", Initiative(choice="roll", round=table.round), primary=True)
        return [roll, CardButton("Take level", Initiative(choice="level", round=table.round)), next_round]
    return [next_round]


def _yet_to_act(table: Table) -> list[str]:
    """Where sides take turns, what matters is who each has left."""
    left: dict[str, list[str]] = {}
    for piece in table.every(Piece):
        aboard = isinstance(piece, Fighter) and crew.mount(table, piece)
        if not (piece.hidden or piece.out_of_action or piece.has_acted or aboard):
            left.setdefault(piece.side, []).append(piece.name)
    lines = [f"{side(table, whose)} has yet to use {listed(names, most=10)}." for whose, names in left.items()]
    return lines or ["Every piece has acted."]


class CombatStatus(Query, tag="CombatStatus"):
    def render(self, table: Table, actor: Actor) -> Card:
        if not table.round:
            return Card([bold("No combat is running."), f"{code('/combat start')} begins one, and so does any attack."])
        order = [
            f"{bold(sequence.initiative(table, piece))} {at_a_glance(piece, table)}" for piece in sequence.order(table)
        ]
        if sequence.by_leaders(table) or not order:
            order = _yet_to_act(table)
        waiting, answers = [], []
        for declared in table.battlefield.declarations:
            attacker, target = table.pieces[declared.attacker], table.pieces[declared.target]
            if not (attacker.hidden or target.hidden):
                waiting.append(f"Waiting for a defence: {attacker.name} → {target.name}")
                answers.append(CardButton(f"Defend {target.name}", Defend(attack=declared.id)))
                answers.append(CardButton(f"Cancel {attacker.name}'s attack", CancelAttack(attack=declared.id)))
        return Card(
            [bold(f"Round {table.round}"), *situation(table), *waiting, *order], [*_steps(table), *answers[:10]]
        )


def _order_lines(table: Table, rolled: tuple[InitiativeRolled, ...]) -> list[str]:
    checks = {each.piece.id: f" · {working(each.check)}" for each in rolled}
    able = [piece for piece in sequence.order(table) if not crew.disabled(table, piece)]
    lines = [
        f"{bold(sequence.initiative(table, piece))} {piece.name}{checks.get(piece.id, '')}" for piece in able[:SHOWN]
    ]
    return lines + [small(f"And {len(able) - SHOWN} more: /combat status lists them all.")] * (len(able) > SHOWN)


@describe.register
def _round_began(began: RoundBegan, table: Table) -> Card:
    headline = " ".join([bold(f"Round {began.round}."), *turn_lines(table)])
    lines = [headline, *_order_lines(table, began.rolled)] if began.rolled else [headline]
    if began.round > 1:
        lines.append(f"Expired: {listed(began.expired)}." if began.expired else small("Actions and moves are fresh."))
    leaderless = [each for each in initiative.contenders(table) if not table.battlefield.command(each).leader]
    if began.round == 1 and leaderless:
        names = listed((side(table, each) for each in leaderless), most=4)
        lines.append(small(f"{names}: name a leader with {code('/cp leader')} to get Tactical points."))
    return Card([*lines, *spectrum_lines(table)], _steps(table), {"round": began.round})


@describe.register
def _ended(ended: CombatEnded, table: Table) -> Card:
    headline = bold(f"Combat is over, after {counted(ended.rounds, 'round')}.")
    return Card(
        [headline, "Initiative, points, boosts, zones and breaches are gone. Wounds, damage and ammunition stay."]
    )


@describe.register
def _turn_passed(passed: TurnPassed, table: Table) -> Card:
    if passed.to is None:
        return Card([bold(f"Everybody has had a turn in round {table.round}.")], _steps(table))
    piece = passed.to
    whose = f" {player(table, piece.owner)}" if piece.owner else ""
    headline = bold(f"{piece.name}'s turn.") + whose
    return Card([headline, small(", ".join(condition(piece, table)))], _steps(table), ping=piece.owner)


@describe.register
def _order(order: InitiativeOrder, table: Table) -> Card:
    first, *others = order.rolled
    headline = bold("Initiative is rolled." if others else f"{first.piece.name}'s initiative is {first.check.total}.")
    return Card([headline, *_order_lines(table, order.rolled)], _steps(table))


@describe.register
def _latecomer(rolled: InitiativeRolled, table: Table) -> Card:
    return Card([small(check_line(f"{rolled.piece.name} joins the order: initiative", rolled.check))])


@describe.register
def _bid(bid: Bid, table: Table) -> Card:
    headline = bold(f"{side(table, bid.side)}: initiative {bid.result}, for {counted(bid.points, 'initiative point')}.")
    how = (
        check_line("Leadership", bid.check)
        if bid.check
        else f"Leadership {bold(bid.result)} · the level, for no action"
    )
    capped = ", up to its own Leadership" if bid.result - bid.tactics > bid.points else ""
    lines = [headline, how, f"Less the enemy's Tactics {bid.tactics}{capped}"]
    return Card(lines, facts={"initiative": bid.result, "points": bid.points})


@describe.register
def _counted(count: GroupsCounted, table: Table) -> Card:
    return Card([bold(f"{side(table, count.side)} has {counted(count.groups, 'combat group')}.")])


@describe.register
def _contest(contest: Bidding, table: Table) -> Card:
    return Card(contest_lines(contest, table), _steps(table))
