"""/detect and /sensors, and how smoke is offered and read."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import bold, number
from cogs.heavy_gear.attacks.combat import logged_arc
from cogs.heavy_gear.options import Amount, AnyFighter, Obscurement, OwnVehicle
from cogs.heavy_gear.panel.captions import ELECTRONICS, name_of
from cogs.heavy_gear.situation import FEW
from cogs.shared.dice import check_line, faces, modifiers, working
from cogs.shared.map_picture import drawing, marking
from cogs.shared.options import Interaction, Spend, sends
from cogs.shared.wording import applying
from cogs.turns.choices import Caption, chance_to, offered
from rules.core.text import counted, listed
from rules.dice.silhouette import net
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import points_of_interest
from rules.engine.view import TableView
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.ground import line_to
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Arc
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.sensors import lines, visibility
from rules.heavy_gear.sensors.detect import Detect, DetectCommand, Detected, DetectPlan, SweptInVain, Uncovered
from rules.heavy_gear.sensors.smoke import LaySmoke, SmokeLaid
from rules.heavy_gear.sensors.sweep import Sweep, Swept
from rules.heavy_gear.sensors.switching import SensorsSwitched, SwitchSensors, SwitchSensorsCommand
from rules.heavy_gear.sensors.visibility import Look, signature
from rules.heavy_gear.tactics import chances
from rules.map.layout import Position


class Detecting(commands.Cog):
    """The /detect command."""

    @app_commands.command()
    @sends(DetectCommand)
    async def detect(
        self,
        interaction: Interaction,
        target: AnyFighter | None = None,
        range: Amount | None = None,
        unit: AnyFighter | None = None,
        obscurement: Obscurement | None = None,
        arc: Arc | None = None,
        sweep: bool = False,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Heavy Gear: try to see a target, by eye and by sensors at once

        Args:
            target: What to look for. Off a map, a hidden piece needs its exact name and a range
            range: In hexes
            unit: Who looks. Name an enemy to learn whether it sees your hidden piece
            obscurement: The total along the line of sight, if not just the target's own
            arc: Where the target lies, as the looker faces
            sweep: Spend an action on an active sensor sweep. On a map it needs no target
            chips: Action Chips to spend on the sweep
            points: Command points to spend on the sweep
        """


class Sensors(commands.GroupCog, group_name="sensors", group_description="Heavy Gear: switch active sensors"):
    """The /sensors commands."""

    @app_commands.command()
    @sends(SwitchSensorsCommand, on=True)
    async def on(self, interaction: Interaction, unit: OwnVehicle | None = None) -> None:
        """Leave active sensors on: see more, and be seen from farther

        Args:
            unit: Which vehicle, if not your usual one
        """

    @app_commands.command()
    @sends(SwitchSensorsCommand, on=False)
    async def off(self, interaction: Interaction, unit: OwnVehicle | None = None) -> None:
        """Go back to passive sensors

        Args:
            unit: Which vehicle, if not your usual one
        """


def _way_of_seeing(look: Look) -> Card:
    power = [working(look.check)] if look.check else modifiers(look.power)
    power += applying((net(look.power) < 0, "0 at least"), (look.noise, f"−{look.noise} ECM"))
    hurdle = f"must beat {look.concealment}" if look.check else f"against {look.concealment}"
    if look.jammed_by is not None:
        hurdle += f" and ECM {look.jammed_by}"
    sides = (", ".join(terms).removeprefix("+") or "nothing" for terms in (power, modifiers(look.cover)))
    mark = "✓" if look.detected else "✗"
    line = f"{mark} {look.way.title()} {bold(number(look.detection))} {hurdle}"
    return Card([line], working=[f"{look.way.title()}: {' · against '.join(sides)}"])


def _facts(looks: tuple[Look, ...]) -> dict[str, object]:
    """A sweep is the active result, unless sensors that were left on did better."""
    facts: dict[str, object] = dict.fromkeys(("sight", "passive", "active"))
    for look in sorted(looks, key=lambda look: look.detected):
        values = {"detection": look.detection, "concealment": look.concealment, "detected": look.detected}
        facts["active" if look.way == "sweep" else look.way] = values
    return facts


@describe.register
def _detected(detected: Detected, view: TableView) -> Card:
    unit, target = detected.unit, detected.target
    distance, facts = counted(detected.hexes, "hex", "hexes"), _facts(detected.looks)
    lines = applying((not detected.looks, "That is beyond both eyes and sensors."))
    if line := detected.line:
        arc, blocked = logged_arc(line.looking_arc), bool(line.blocker)
        facts |= {"range": detected.hexes, "arc": arc, "obscurement": line.obscurement, "blocked": blocked}
        lines = [f"The line is blocked by {line.blocker}."] if blocked else lines
        lines += applying((line.adjacent, "Nothing stays unseen from the next hex."))
    attack = CardButton("Attack", AttackCommand(attacker=unit.ref, target=target.ref), primary=True, free_turns=True)
    card = Card(
        headline=f"{unit.name} {'detects' if detected.found else 'fails to detect'} {target.name} at {distance}",
        lines=lines,
        working=[f"In its {line.looking_arc} arc · obscurement {line.obscurement}"] if line else [],
        controls=[attack] if detected.found else [],
        accent=Accent.of(detected.found),
        facts=facts,
    )
    return card.followed_by(map(_way_of_seeing, detected.looks))


@describe.register
def _swept(swept: Swept, view: TableView) -> Card:
    card = Card(headline=f"{swept.unit.name} sweeps with its sensors", working=[check_line("Sweep", swept.check)])
    if swept.found is None:
        return card
    found = listed((piece.name for piece in swept.found), most=FEW)
    line = f"It sees {found} for the rest of the round." if found else "It finds nothing."
    facts = {"found": [piece.name for piece in swept.found]}
    places = [at.hex for piece in swept.found if (at := view.position(piece))]
    picture = drawing(view, marked=places) if found else None
    return card.but(lines=[line], accent=Accent.of(found), facts=facts, drawing=picture)


@describe.register
def _smoke_laid(laid: SmokeLaid, view: TableView) -> Card:
    radius = rules_of(view).smoke.radius
    around = "its neighbours" if radius == 1 else f"all within {radius} of it"
    return Card(
        headline=f"{laid.unit.name} lays smoke on {laid.hex}" if laid.unit else f"Smoke rises at {laid.hex}",
        lines=[f"It fills that hex and {around} until the round ends." if radius else "It lasts until the round ends."],
        drawing=marking(view, [laid.hex]),
    )


@describe.register
def _uncovered(uncovered: Uncovered, view: TableView) -> Card:
    return Card(headline="Something unseen has detected a hidden piece", accent=Accent.SUCCESS)


@describe.register
def _in_vain(swept: SweptInVain, view: TableView) -> Card:
    headline, roll = f"{swept.unit.name}'s sweep finds nothing", f"Sweep {faces(swept.faces)}"
    return Card(headline=headline, working=[roll], accent=Accent.FAILURE, facts=_facts(()))


@describe.register
def _switched(switched: SensorsSwitched, view: TableView) -> Card:
    unit, bonus = switched.unit, signature(switched.unit, rules_of(view)).emitting
    return Card(
        headline=f"{unit.name}'s active sensors are {'on' if switched.on else 'off'}",
        lines=applying((switched.on, f"Enemy sensors get +{bonus} to detect it.")),
    )


def _sweeping(order: Sweep, plan: tuple[Vehicle, object], view: TableView) -> Caption:
    """What it looks for is unknown, so the odds are for a unit like itself, where an enemy is likeliest."""
    unit, start = plan[0], require_position(view, plan[0])
    likeliest = sorted(points_of_interest(view, unit), key=start.hex.distance)
    ways = (lines.line(view, start, Position(hex=place), unit) for place in likeliest)
    reach = visibility.watcher(view, unit).reach
    line = next((it for it in ways if not it.blocker and ranges.hexes(rules_of(view), it.metres) <= reach), None)
    finds = chances.of_sweep(view, unit, unit, line.obscurement if line else 0)
    odds = chance_to(f"find a unit like it in {line.end.hex if line else 'the open'}", finds, estimate=True)
    return Caption("Sweep with active sensors · an action", odds)


def _looking(order: Detect, plan: DetectPlan, view: TableView) -> Caption:
    unit, target = plan.unit, plan.target
    if not (order.sweep and isinstance(unit, Vehicle)):
        return Caption(f"Look for {target.name}")
    finds = chances.of_sweep(view, unit, target, order.obscured(line_to(view, unit, target)))
    return Caption(f"Sweep for {target.name} · an action", chance_to("find it that way", finds, estimate=True))


def _switching(order: SwitchSensors, plan: object, view: TableView) -> str:
    return f"{name_of(view, order.unit)} switches active sensors {'on' if order.on else 'off'}"


offered(Sweep, ELECTRONICS, _sweeping)
offered(Detect, ELECTRONICS, _looking)
offered(SwitchSensors, ELECTRONICS, _switching)
offered(LaySmoke, "Smoke…", lambda order, plan, view: Caption(f"Lay smoke in {order.hex}", hex=order.hex))
