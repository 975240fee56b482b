"""/squad spot and dummy, and how Stargrunt's markers, mines, smoke and breaches appear on the map."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.deeds import Strike
from cogs.shared import groups
from cogs.shared.map_picture import Mark, Overlay, Region, last_shot, overlay
from cogs.shared.options import Interaction, sends
from cogs.shared.wording import applying
from cogs.stargrunt import working
from cogs.stargrunt.options import Inches, OwnUnit
from cogs.turns.choices import Caption, chance_to, offered
from rules.engine.ground.placing import standing
from rules.engine.view import TableView
from rules.stargrunt.combat.spotting import Finding, FireAtMarker, Probed, ProbePlan, SpotCommand, SpotMarker
from rules.stargrunt.ground.dummy import DummyPlaced, PlaceDummyCommand
from rules.stargrunt.ground.markers import DummyRemoved
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.mines.fields import extent
from rules.stargrunt.models.state import StargruntState
from rules.stargrunt.models.unit import Cover

_FINDINGS: dict[Finding, str] = {
    "nothing": "no result",
    "a dummy": "it is a dummy",
    "a unit": "there is a unit there",
    "shown": "it is {}",
    "for its owner": "a {} success",
}


class Spotting(commands.GroupCog, group_name="squad", group_description=groups.SQUAD):
    """The /squad commands for hidden units."""

    @app_commands.command()
    @app_commands.rename(in_position="in-position")
    @sends(SpotCommand)
    async def spot(
        self,
        interaction: Interaction,
        squad: OwnUnit,
        target: str,
        distance: Inches | None = None,
        cover: Cover | None = None,
        in_position: bool = False,
        preview: bool = False,
    ) -> None:
        """Try to make out what a marker is, for one action

        Args:
            squad: The unit that looks
            target: The marker's hex. Without a map, any name for it
            distance: Without a map: inches to the marker
            cover: Without a map: its cover
            in_position: Without a map: whether it is marked In Position
            preview: See the odds first, privately
        """

    @app_commands.command()
    @sends(PlaceDummyCommand)
    async def dummy(self, interaction: Interaction, squad: OwnUnit, hex: str) -> None:
        """Lay a hidden unit's dummy marker, before the fighting. Otherwise I lay it in cover nearby

        Args:
            squad: The hidden unit
            hex: Where its dummy lies
        """


def _looking(plan: ProbePlan) -> str:
    marker = f"the marker in {plan.marker.hex}" if plan.marker else "a marker"
    return f"{plan.unit.name} {'fires at' if plan.effort.once else 'studies'} {marker}"


@describe.register
def _probed(probed: Probed, view: TableView) -> Card:
    success = probed.contested.success
    found = _FINDINGS[probed.finding].format(probed.shown.name if probed.shown else success)
    owner = (
        "Its owner shows the unit, or removes the dummy."
        if success == "major"
        else "Its owner says whether it is a unit."
    )
    return Card(
        headline=f"{_looking(probed.plan)}: {found}",
        lines=applying(
            (probed.finding == "for its owner", owner),
            (probed.by_fire and probed.finding == "a unit", "It is suppressed."),
        ),
        working=working.contested_lines(probed.contested, probed.plan.unit.name, "The marker"),
        deeds=[Strike.on(probed.shown, "suppressed")] if probed.by_fire and probed.shown else [],
        accent=Accent.of(probed.finding != "nothing"),
        facts={"outcome": success, "fired": probed.by_fire},
        drawing=last_shot(view) if probed.by_fire else None,
    )


@describe.register
def _plan(plan: ProbePlan, view: TableView) -> Card:
    return Card(headline=_looking(plan), working=[working.contest_line(plan.contest, "It")])


@describe.register
def _dummy_placed(placed: DummyPlaced, view: TableView) -> Card:
    return Card(headline=f"{placed.unit.name}'s dummy lies in {placed.hex}")


@describe.register
def _dummy_removed(removed: DummyRemoved, view: TableView) -> Card:
    return Card([f"The marker in {removed.hex} is a dummy."])


@overlay.register
def _state(state: StargruntState, view: TableView) -> Overlay:
    own = {at.hex for piece, at in standing(view) if piece.hidden}
    marks = [
        Mark(it.hex, it.side, "Marker: a unit" if it.proven else "Marker") for it in state.markers if it.hex not in own
    ]
    marks += [Mark(place, it.side, "Artillery aim point") for it in state.missions for place in it.marked]
    minefields = [
        Region(
            extent(view, it),
            it.side,
            f"{'Minefield' if it.shown else 'Hidden minefield'} · {it.hex} · {it.kind}",
            "mines",
        )
        for it in state.minefields
    ]
    return Overlay(
        marks=marks,
        bursts=state.bursts,
        breaches=land_of(view).breached if state.spots else (),
        smoke=[cloud.hex for cloud in state.smoke],
        regions=minefields,
    )


def _probe(order: SpotMarker | FireAtMarker, plan: ProbePlan, view: TableView) -> Caption:
    odds = chance_to("learn whether it is real", 1 - order.forecast(view, plan).chances["nothing"])
    verb = "Fire at" if isinstance(order, FireAtMarker) else "Spot"
    return Caption(f"{verb} the marker in {order.hex}", odds, hex=order.hex)


offered(SpotMarker, "Markers…", _probe)
offered(FireAtMarker, "Markers…", _probe)
