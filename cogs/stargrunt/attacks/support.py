"""/squad support and shelled: artillery."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, Menu, describe
from bot.replies.markup import quoted, side
from cogs.shared import groups
from cogs.shared.map_picture import close_up
from cogs.shared.options import Interaction, sends
from cogs.shared.situation import summary, turn_order
from cogs.shared.wording import applying, sentence
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import named, strike, toll, verdict
from cogs.stargrunt.options import AnyUnit, OwnUnit
from cogs.stargrunt.smoke import smoke_line
from cogs.turns.choices import (
    BUTTON,
    Caption,
    chance_to,
    offered,
)
from rules.core.text import counted, listed
from rules.engine.ground.placing import standing
from rules.engine.view import TableView
from rules.stargrunt.artillery.bursts import Shelled, ShellUnitCommand
from rules.stargrunt.artillery.landing import Landed, LandMission, Offset, due_missions
from rules.stargrunt.artillery.request import MAX_CHITS, CallFire, CallFireCommand, RequestPlan, SupportAsked
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.smoke import last_round_of_smoke
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.state import Mission, Payload, Shell, StargruntState
from rules.stargrunt.models.unit import MAX_SALVO, Guns, Source, Unit
from rules.stargrunt.tactics import chances


class Supporting(commands.GroupCog, group_name="squad", group_description=groups.SQUAD):
    """The /squad commands for artillery."""

    @app_commands.command()
    @sends(CallFireCommand)
    async def support(
        self,
        interaction: Interaction,
        squad: OwnUnit,
        hex: str,
        guns: Guns | None = None,
        source: Source | None = None,
        shell: Payload = "explosive",
        chits: Range[int, 0, MAX_CHITS] = 0,
        dummies: str = "",
        preview: bool = False,
    ) -> None:
        """Ask for artillery, for one action

        Args:
            squad: The unit that calls it
            hex: The aim point, in its sight. Without a map, a name for your marker
            guns: The default is what your side has on call, or else light mortars
            source: Whose guns they are, which sets the delay. The default is company
            shell: The default is explosive. Mortars can fire smoke
            chits: Support chits to spend on a bigger request die
            dummies: On a map: up to two more hexes to mark, so that the enemy can't tell which is meant
            preview: See the odds first, privately
        """

    @app_commands.command()
    @sends(ShellUnitCommand)
    async def shelled(
        self, interaction: Interaction, squad: AnyUnit, shell: Shell = "explosive", bursts: Range[int, 1, MAX_SALVO] = 1
    ) -> None:
        """Without a map: roll for a unit that you have measured to be under a burst

        Args:
            squad: The squad or vehicle
            shell: The default is explosive
            bursts: How many cover it
        """


def aim_points(mission: Mission) -> str:
    return listed(map(str, mission.marked), "or") or quoted(mission.label)


def inbound_line(mission: Mission, view: TableView) -> str:
    when = "this round" if mission.due <= view.round else f"in round {mission.due}"
    return f"{side(view, mission.side)}'s {mission.barrage.guns} fire lands at {aim_points(mission)} {when}."


@describe.register
def _asked(asked: SupportAsked, view: TableView) -> Card:
    name, mission = asked.plan.caller.name, asked.mission
    due = mission and mission.due <= view.round
    return Card(
        headline=f"{name}'s call for fire is {'granted' if mission else 'refused'}",
        lines=[inbound_line(mission, view)] if mission else [],
        working=[working.tried_line(asked.tried), f"Its side has {counted(asked.chits_left, 'support chit')} left."],
        controls=[CardButton("Bring it down", LandMission(mission=mission.id), free_turns=True)]
        if mission and due
        else [],
        accent=Accent.of(mission),
        facts={"passed": asked.tried.passed},
    )


@describe.register
def _plan(plan: RequestPlan, view: TableView) -> Card:
    return Card(
        headline=f"{plan.caller.name} calls for {plan.barrage.guns} fire",
        working=[working.trial_line(plan.trial(rules_of(view)))],
    )


def _offset(offset: Offset) -> str:
    return f"{working.measured(offset.inches)} toward {offset.hour} o'clock"


@describe.register
def _landed(landed: Landed, view: TableView) -> Card:
    mission, barrage = landed.mission, landed.mission.barrage
    aim = str(mission.aim or aim_points(mission))
    spread = applying((landed.spread, f"From the first, the others fall {listed(map(_offset, landed.spread))}."))
    where = f"{_offset(landed.miss)} from {aim}" if landed.miss else f"on {aim}"
    card = Card(
        headline=f"{sentence(barrage.guns)} {'smoke' if barrage.shell == 'smoke' else 'fire'} lands {where}",
        working=[working.tried_line(landed.accuracy)],
        accent=Accent.HARM,
        facts={"on_target": landed.miss is None},
    )
    radius = rules_of(view).artillery.radius[barrage.guns]
    if barrage.shell == "smoke":
        cloud = smoke_line(landed.covered, last_round_of_smoke(view), f"{working.measured(radius)} round each shell")
        return card.but(
            lines=[*spread, cloud],
            accent=Accent.PLAIN,
            drawing=close_up(view, [mission.aim, *landed.covered]) if mission.aim else None,
        )
    if mission.aim is None:
        units = {unit.ref: unit.name for unit in view.every(Unit) if not (unit.out_of_action or unit.riding)}
        menu = Menu("Who is under a burst?", ShellUnitCommand(shell=barrage.shell), "squad", units)
        return card.but(lines=[*spread, f"Each burst has a radius of {working.measured(radius)}."], controls=[menu])
    card = card.but(
        lines=applying((not landed.shelled, "Nobody is under it.")),
        working=[*card.working, *spread],
        drawing=close_up(view, [mission.aim, *landed.covered], marked=[mission.aim]),
    )
    return card.followed_by(describe(shelled, view) for shelled in landed.shelled)


@describe.register
def _shelled(shelled: Shelled, view: TableView) -> Card:
    result, accent = (toll(shelled.casualties), Accent.LOSS) if shelled.casualties else ("suppressed", Accent.HARM)
    if shelled.hits:
        result, accent = verdict("minor", shelled.hits[-1])
    dice = [working.blow_line(shelled.blow)] if shelled.blow else []
    return Card(
        headline=f"{shelled.unit.name} is under {counted(shelled.bursts, 'burst')}: {result}",
        lines=named(shelled.casualties),
        working=[*dice, *(line for hit in shelled.hits for line in working.penetration_lines(hit))],
        deeds=[strike(shelled.unit, accent, shelled.hits[-1] if shelled.hits else None, view)],
        accent=accent,
    )


@summary.register
def _summary(state: StargruntState, view: TableView) -> list[str]:
    return [inbound_line(mission, view) for mission in state.missions]


@turn_order.register
def _missions_due(state: StargruntState, view: TableView) -> Card:
    buttons = (CardButton(f"Land {it.barrage.guns} fire", LandMission(mission=it.id)) for it in due_missions(view)[:3])
    return Card(controls=[button._replace(free_turns=True) for button in buttons])


def _unseen_at(view: TableView, order: CallFire) -> str:
    return "a marker" if any(marker.hex == order.aim for marker in markers(view)) else "a minefield"


def _call(order: CallFire, plan: RequestPlan, view: TableView) -> Caption:
    there = listed(piece.name for piece, at in standing(view) if at.hex == order.aim) or _unseen_at(view, order)
    parts = [f"{order.aim} ({there})", order.shell, *applying((order.chits, counted(order.chits, "chit")))]
    forecast = order.forecast(view, plan)
    odds = chance_to("get the guns", forecast.chances["granted"], estimate=forecast.estimate)
    return Caption(" · ".join(parts), odds, hex=order.aim)


def _landing(order: LandMission, mission: Mission, view: TableView) -> Caption:
    """No view holds the true aim point, and so whether its caller can see it."""
    odds = chance_to("land on target", chances.of_working(view, order, mission), estimate=True)
    return Caption(f"Land the fire at {aim_points(mission)}", odds)


offered(CallFire, "Artillery…", _call)
offered(LandMission, BUTTON, _landing)
