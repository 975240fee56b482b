"""A whole new order, /rouse: its rule, how it is asked for and shown, and its test. Each is one file."""

from collections.abc import Iterator
from dataclasses import dataclass

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Card, describe
from cogs.heavy_gear.options import PlacedFighter
from cogs.shared.dice import check_line
from cogs.shared.options import Interaction, sends
from cogs.turns.choices import MORE, offered
from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Check
from rules.engine.action import Action, Command
from rules.engine.checks import check
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import seen_piece
from rules.engine.pieces import names
from rules.engine.view import TableView
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.turn import acting
from rules.heavy_gear.units import crew, finding, readiness

# The rule, which belongs in rules/heavy_gear/damage/.


@dataclass(frozen=True)
class Roused(InSight):
    """Somebody has tried to bring a character round."""

    patient: Character
    check: Check
    awake: bool

    def named(self) -> Mentions:
        return [self.patient]


class RouseCommand(Command, tag="rouse"):
    """/rouse, as typed."""

    patient: str

    def resolve(self, ctx: ActionContext) -> "Rouse":
        patient = names.placed(ctx, self.patient, Character, "patient")
        return Rouse(helper=finding.own(ctx, None, "piece").id, patient=patient.id)


class Rouse(Action[tuple[Fighter, Character]], tag="hg.rouse", command="rouse", by="helper"):
    """Spend an action to wake an unconscious character."""

    in_battle = LegalOrder()

    helper: PieceId
    patient: PieceId

    def plan(self, table: Table, actor: Actor) -> tuple[Fighter, Character]:
        helper = readiness.own_unit(table, actor, self.helper)
        patient = seen_piece(table, actor, self.patient, Character)
        readiness.require_action(table, helper)
        if not patient.wounds.unconscious:
            raise Refusal(f"{patient.name} is awake. Name somebody who isn't.")
        return helper, patient

    def apply(self, ctx: ActionContext, plan: tuple[Fighter, Character]) -> Roused:
        helper, patient = plan
        with acting.action(ctx, helper) as helper:
            rolled = check(ctx, "rouse", helper, crew.attribute(ctx.table, helper, "KNO"))
        awake = rolled.total > 4
        return Roused(ctx.put(patient.but(wounds=patient.wounds.but(unconscious=not awake))), rolled, awake)


def rousings(view: TableView, unit: Fighter) -> Iterator[Rouse]:
    """Those for a panel to try. One line in rules/heavy_gear/turn/options.py gives them their place in its list."""
    return (Rouse(helper=unit.id, patient=it.id) for it in view.every(Character) if it.side == unit.side)


# Its command, card and caption, which belong in cogs/heavy_gear/. Every cog under cogs/ is found and loaded.


class Rousing(commands.Cog):
    """/rouse."""

    @app_commands.command()
    @sends(RouseCommand)
    async def rouse(self, interaction: Interaction, patient: PlacedFighter) -> None:
        """Bring somebody round

        Args:
            patient: Who
        """


@describe.register
def _roused(roused: Roused, view: TableView) -> Card:
    headline = f"{roused.patient.name} {'comes round' if roused.awake else 'is still out'}"
    return Card(headline=headline, working=[check_line("KNO", roused.check, 4)], facts={"awake": roused.awake})


offered(Rouse, MORE, lambda order, plan, view: f"Rouse {view.pieces[order.patient].name} · an action")

# Its test, with the dice dictated. "1>5" is a 1 that re-rolls to a 5.


async def test_a_rerolled_die_brings_the_patient_round(rpg):
    await rpg.play("""
        ann: /add character name:Vale
        gm: /add character name:Foe
        gm: /edit piece:Foe field:unconscious value:yes""")
    assert "still out" in (await rpg.play("ann: /rouse patient:foe", rouse="4 1>5")).text
    assert "comes round" in (await rpg.play("ann: [Re-roll a die]")).text
