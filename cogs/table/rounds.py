"""/combat."""

from discord import app_commands
from discord.ext import commands

from bot.app.queries import Query
from bot.replies.card import Card, CardButton, describe
from bot.replies.markup import bold, code, side
from cogs.shared import groups
from cogs.shared.options import Group, Interaction, Side, play, sends
from cogs.shared.outcome import usable
from cogs.shared.situation import situation, turn_order
from cogs.shared.wording import applying, sections
from cogs.turns.panel import TAKE_TURN
from rules.actions.rounds import CombatEnded, EndCombat, NextRound, RoundBegan, StartCombatCommand
from rules.core.text import counted, listed
from rules.engine.turns.activation import yet_to_act
from rules.engine.view import TableView


class Combat(commands.GroupCog, group_name="combat", group_description=groups.COMBAT):
    """The /combat commands that every game shares."""

    @app_commands.command()
    @sends(StartCombatCommand)
    async def start(self, interaction: Interaction, sides: Side | None = None, who: Group | None = None) -> None:
        """GM: begin round 1, with initiative and command points

        Args:
            sides: Who rolls initiative now, with commas. The default is everybody
            who: The same, as pieces or sides. The rest join in when they act
        """

    @app_commands.command()
    @sends(NextRound)
    async def round(self, interaction: Interaction) -> None:
        """GM: end the round, expire what it held, and begin the next"""

    @app_commands.command()
    @sends(EndCombat)
    async def end(self, interaction: Interaction) -> None:
        """GM: end the combat. Wounds, damage and ammunition stay"""

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """The round, the order of turns, points, jamming, zones and waiting attacks"""
        await play(interaction, CombatStatus())


def next_round(view: TableView) -> CardButton:
    return CardButton("Next round", NextRound(after=view.rounds_ended), free_turns=True)


def _yet_to_act(view: TableView) -> list[str]:
    """Where sides take turns, what matters is who each has left."""
    left: dict[str, list[str]] = {}
    for unit in yet_to_act(view):
        left.setdefault(unit.side, []).append(unit.name)
    lines = [f"{bold(side(view, whose))} has yet to use {listed(names, most=10)}." for whose, names in left.items()]
    return lines or ["Every piece has acted."]


class CombatStatus(Query, tag="CombatStatus"):
    """The round: what is waiting, where the fight stands, and who acts next."""

    def render(self, view: TableView) -> Card:
        if not view.round:
            return Card(
                [f"{code('/combat start')} begins one, and so does any attack."], headline="No combat is running"
            )
        order = Card().followed_by(turn_order(state, view) for state in view.games.values())
        waiting = Card().followed_by(describe(decision, view) for decision in view.decisions if decision.lapses)
        left, onward = ([], TAKE_TURN) if view.kept else (_yet_to_act(view), next_round(view))
        return Card(
            headline=f"Round {view.round}",
            lines=sections(waiting.lines, situation(view), order.lines or left),
            controls=[*usable(order.controls, view), onward, *waiting.controls[:10]],
            accent=waiting.accent,
        )


@describe.register
def _round_began(began: RoundBegan, view: TableView) -> Card:
    expired = f"Expired: {listed(began.expired)}." if began.expired else "Actions and moves are fresh."
    steps = Card().followed_by(turn_order(state, view) for state in view.games.values()).controls
    return Card(
        headline=f"Round {began.round}",
        working=applying((began.round > 1, expired)),
        controls=[*steps, next_round(view)],
        facts={"round": began.round},
    )


@describe.register
def _ended(ended: CombatEnded, view: TableView) -> Card:
    return Card(
        headline=f"Combat is over, after {counted(ended.rounds, 'round')}",
        working=[
            "Initiative, pace, cover, points, boosts, zones and breaches are gone. Wounds, damage and ammunition stay."
        ],
    )
