"""/support: its commands, its cards, and how a panel offers a call."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import side
from cogs.heavy_gear.options import AnyFighter, OwnFighter
from cogs.heavy_gear.situation import mission_words
from cogs.shared.dice import check_line
from cogs.shared.map_picture import marking
from cogs.shared.options import Interaction, Spend, sends, staked
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import Caption, chance_to, offered
from rules.core.text import counted, listed
from rules.engine.ground.placing import layout
from rules.engine.missions.reserves import SUPPORT_NOUNS
from rules.engine.view import TableView
from rules.heavy_gear.electronics import comms
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import FireMission
from rules.heavy_gear.support import calling
from rules.heavy_gear.support.calling import CallForSupport, CallPlan, SupportCalled, SupportCommand
from rules.heavy_gear.support.landing import FireLanded, TargetLost

SUPPORT = "Call for support…"


class Support(commands.GroupCog, group_name="support", group_description="Heavy Gear: call for help from off the map"):
    """The /support commands."""

    @app_commands.command()
    @staked
    @sends(SupportCommand, kind="artillery")
    async def artillery(
        self,
        interaction: Interaction,
        target: AnyFighter,
        caller: OwnFighter | None = None,
        chips: Spend = 0,
        points: Spend = 0,
        preview: bool = False,
    ) -> None:
        """Call artillery, for an action. It lands at the end of the next round

        Args:
            target: A hex that the caller has a line to, or a piece that it detects
            caller: Who calls, if not your usual piece
            preview: See the odds first
        """

    @app_commands.command()
    @staked
    @sends(SupportCommand, kind="air")
    async def air(
        self,
        interaction: Interaction,
        target: AnyFighter,
        caller: OwnFighter | None = None,
        chips: Spend = 0,
        points: Spend = 0,
        preview: bool = False,
    ) -> None:
        """Call an air strike, for an action. It lands at the end of this round

        Args:
            target: A piece that the caller detects
            caller: Who calls, if not your usual piece
            preview: See the odds first
        """

    @app_commands.command()
    @staked
    @sends(SupportCommand, kind="reserves")
    async def reserves(
        self, interaction: Interaction, caller: OwnFighter | None = None, chips: Spend = 0, points: Spend = 0
    ) -> None:
        """Call your side's reserves, for an action. They enter at the start of the next round

        Args:
            caller: Who calls, if not your usual piece
        """


def _cap(mission: FireMission) -> list[str]:
    return applying((mission.cap is not None, f"The caller's detection holds its margin to {mission.cap}."))


@describe.register
def _called(called: SupportCalled, view: TableView) -> Card:
    name, mission = called.caller.name, called.mission
    if mission is None:
        coming = listed((unit.name for unit in called.reserves), most=8)
        line = f"Entering as the next round opens: {coming}."
        return Card([line], headline=f"{name} calls the reserves", accent=Accent.SUCCESS, facts={"through": True})
    left = applying((called.left is not None, f"{counted(called.left or 0, SUPPORT_NOUNS[mission.kind])} left"))
    aim = called.target.name if called.target else mission.hex
    return Card(
        headline=f"{name} calls {'artillery' if mission.kind == 'artillery' else 'an air strike'} on {aim}",
        lines=[" · ".join([f"It lands at the end of round {mission.round}", *left])],
        working=_cap(mission),
        accent=Accent.SUCCESS,
        facts={"through": True, "lands": mission.round},
        drawing=marking(view, [mission.hex], called.caller) if mission.hex else None,
    )


@describe.register
def _previewed(plan: CallPlan, view: TableView) -> Card:
    mission = plan.mission
    working = [mission_words(view, mission), *_cap(mission)] if mission else []
    return Card(headline=f"{plan.caller.name} calls for support", working=working)


@describe.register
def _landed(landed: FireLanded, view: TableView) -> Card:
    whose, aim = side(view, landed.side), landed.target.name if landed.target else landed.hex or "its target"
    if landed.kind == "air":
        headline = f"{whose}'s air strike comes in on {aim}"
    elif landed.strays:
        headline = f"{whose}'s artillery misses {aim} by {counted(landed.strays, 'hex', 'hexes')}"
    else:
        headline = f"{whose}'s artillery lands {f'where {aim} was' if landed.escaped else f'on {aim}'}"
    rules = rules_of(view)
    area = counted((rules.air_strike if landed.kind == "air" else rules.artillery).area, "hex", "hexes")
    return Card(
        headline=headline,
        working=[
            f"{whose}: {check_line('Gunnery', landed.check, landed.threshold)}",
            *applying((not landed.hex, f"Anybody else within {area} of where it falls is caught too: use /damage.")),
        ],
        facts={"attack": landed.check.total, "hex": landed.hex and str(landed.hex), "scatter": landed.strays},
        drawing=marking(view, [landed.hex]) if landed.hex else None,
    )


@describe.register
def _lost(lost: TargetLost, view: TableView) -> Card:
    headline = f"{side(view, lost.side)}'s {SUPPORT_NOUNS[lost.kind]} finds no target"
    return Card(["It is gone, or nobody on that side detects it any longer."], headline=headline, accent=Accent.FAILURE)


def _caption(call: CallForSupport, plan: CallPlan, view: TableView) -> Caption:
    heard, mission = comms.chance(view, plan.caller), plan.mission
    if mission is None:
        odds = chance_to("get through the jamming", heard if heard < 1 else None)
        return Caption("Call the reserves · an action", odds, merit=float("inf"))
    chance, air = heard * calling.accuracy(view, mission, plan.target), mission.kind == "air"
    notes = [
        chance_to("hit" if air else "land there", chance, estimate=air),
        *applying((heard < 1, "allowing for jamming"), (mission.cap is not None, f"margin held to {mission.cap}")),
    ]
    near, ground = calling.under(view, plan), ""
    if place := mission.hex:
        ground = f" ({listed((it.name for it in near), most=2) or layout(view).terrain.terrain_at(place)})"
    friends = sum(piece.side == plan.caller.side for piece in near)
    aim = plan.target.name if plan.target else f"{place}{ground}"
    words = f"{sentence('air strike' if air else 'artillery')} on {aim} · lands in round {mission.round} · an action"
    odds = ", ".join([*notes, *applying((friends, "friends are under it!"))])
    at = plan.target and view.position(plan.target)
    return Caption(words, odds, len(near) - 3 * friends + air, at.hex if at else place)


offered(CallForSupport, SUPPORT, _caption)
