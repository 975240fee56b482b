"""/saturate and /zone."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, Control, Menu, describe
from bot.replies.deeds import Strike
from bot.replies.markup import bold
from cogs.heavy_gear.attacks.combat import attack_line, defence_line
from cogs.heavy_gear.attacks.hits import hit_card, share, sums
from cogs.heavy_gear.options import AnyFighter, Distance, OwnFighter, Rating, WeaponName
from cogs.heavy_gear.sheets import ammo_left
from cogs.heavy_gear.situation import FEW
from cogs.shared.dice import check_line
from cogs.shared.map_picture import last_shot
from cogs.shared.options import Interaction, Spend, Suggested, play, staked
from cogs.shared.wording import applying, sentence
from rules.core.text import listed
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Pace
from rules.heavy_gear.saturation import nerve, zones
from rules.heavy_gear.saturation.crossing import (
    EnterZoneCommand,
    LeaveCoverCommand,
    MarkZoneCommand,
    ZoneMarked,
    zone_name,
)
from rules.heavy_gear.saturation.holding import HoldZoneCommand, LiftZoneCommand
from rules.heavy_gear.saturation.nerve import NerveTested
from rules.heavy_gear.saturation.saturate import SaturateCommand, Saturated, SaturationPlan
from rules.heavy_gear.saturation.zones import FireStopped, Forestalled, ZoneAttack
from rules.heavy_gear.units import crew


class _Zones(Suggested):
    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return [zone_name(view, zone) for zone in zones.laid(view)]


ZoneName = Transform[str, _Zones]


class Saturating(commands.Cog):
    """The /saturate command."""

    @app_commands.command()
    @staked
    async def saturate(
        self,
        interaction: Interaction,
        attacker: OwnFighter | None = None,
        weapon: WeaponName | None = None,
        range: Distance | None = None,
        spread: bool = False,
        modifier: Rating = 0,
        chips: Spend = 0,
        points: Spend = 0,
        preview: bool = False,
        hex: str | None = None,
    ) -> None:
        """Heavy Gear: fill a zone with automatic fire

        Args:
            attacker: Who fires, if not your usual piece
            weapon: The default is the first with a rate of fire
            range: Metres for a character, hexes for a vehicle, or a band.
            spread: Wider, at a lower threshold
            modifier: Anything else that helps or hinders
            preview: See the odds first
            hex: On a map: which one, or two that adjoin for a spread
        """
        request = SaturateCommand(
            attacker=attacker,
            weapon=weapon,
            range=range,
            spread=spread,
            modifier=modifier,
            chips=chips,
            points=points,
            preview=preview,
            hex=hex,
        )
        await play(interaction, request)


class Zones(commands.GroupCog, group_name="zone", group_description="Heavy Gear: zones of saturation fire"):
    """The /zone commands."""

    @app_commands.command()
    @staked
    async def enter(
        self,
        interaction: Interaction,
        piece: OwnFighter | None = None,
        zone: ZoneName | None = None,
        pace: Pace | None = None,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Enter a zone or cross its line of fire, and defend against it

        Args:
            piece: Who, if not your usual piece
            zone: Which, if there are several
            pace: How fast a character goes. The default is their present pace, and a walk at least
        """
        await play(interaction, EnterZoneCommand(piece=piece, zone=zone, pace=pace, chips=chips, points=points))

    @app_commands.command(name="leave-cover")
    @staked
    async def leave_cover(
        self,
        interaction: Interaction,
        piece: OwnFighter | None = None,
        zone: ZoneName | None = None,
        pace: Pace | None = None,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Test Willpower to leave cover in a zone, then defend against it

        Args:
            piece: Who, if not your usual piece
            zone: Which, if there are several
            pace: How fast a character goes. The default is their present pace, and a walk at least
        """
        await play(interaction, LeaveCoverCommand(piece=piece, zone=zone, pace=pace, chips=chips, points=points))

    @app_commands.command()
    async def hold(
        self, interaction: Interaction, piece: OwnFighter | None = None, zone: ZoneName | None = None
    ) -> None:
        """Keep a vehicle's zone under fire in a new round, for an action and the ammunition again

        Args:
            piece: Whose zone
            zone: Which, if there are several
        """
        await play(interaction, HoldZoneCommand(piece=piece, zone=zone))

    @app_commands.command()
    async def lift(
        self, interaction: Interaction, piece: OwnFighter | None = None, zone: ZoneName | None = None
    ) -> None:
        """Stop saturating a zone, by choice or on losing sight of it

        Args:
            piece: Whose zone
            zone: Which, if there are several
        """
        await play(interaction, LiftZoneCommand(piece=piece, zone=zone))

    @app_commands.command()
    async def mark(
        self, interaction: Interaction, piece: AnyFighter, cover: bool = False, zone: ZoneName | None = None
    ) -> None:
        """Say who is already in a zone, as the menus on its card do

        Args:
            piece: Who. Separate several with commas
            cover: They are under cover, not exposed
            zone: Which, if there are several
        """
        await play(interaction, MarkZoneCommand(pieces=(piece,), cover=cover, zone=zone))


def _controls(view: TableView, zone: Zone) -> list[Control]:
    firer, lift = view.pieces[zone.firer], CardButton("Lift fire", LiftZoneCommand(zone=zone.ref))
    if zone.hex:  # the map knows who is in it
        return [lift]
    present = [piece for piece in crew.in_view(view) if piece.id != firer.id]
    options = {piece.ref: piece.name for piece in sorted(present, key=lambda piece: piece.side == firer.side)}
    controls: list[Control] = [
        Menu("Exposed in the zone…", MarkZoneCommand(zone=zone.ref), "pieces", options, many=True)
    ]
    controls.append(CardButton("Enter or cross", EnterZoneCommand(zone=zone.ref), free_turns=True))
    if not zone.by_vehicle:
        controls.append(
            Menu("Under cover in the zone…", MarkZoneCommand(zone=zone.ref, cover=True), "pieces", options, many=True)
        )
        controls.append(CardButton("Leave cover", LeaveCoverCommand(zone=zone.ref), free_turns=True))
    return [*controls, lift]


def _caught_in(view: TableView, zone: Zone) -> list[str]:
    groups = {"Under cover": zone.covered, "Exposed": zone.exposed}
    known = {state: [view.pieces[each].name for each in ids if each in view.pieces] for state, ids in groups.items()}
    lane = applying((zone.lane, f"Its lane: {' '.join(map(str, zone.lane))}"))
    return [*(f"{state}: {listed(names, most=FEW)}" for state, names in known.items() if names), *lane]


def _threshold_sum(rules: HeavyGearRules, done: Saturated) -> str:
    if done.check.fumble:
        return "A fumble: threshold 0"
    zone, saturation = done.zone, rules.saturation
    source = f"for {share(saturation.vehicle_rof_percent)} of ROF {zone.rof}" if zone.by_vehicle else "ROF"
    spread = f", and {share(saturation.spread_percent)} of that for spread" if zone.spread else ""
    return f"Threshold: {done.check.total} +{zone.rof_bonus(rules)} {source}{spread}"


@describe.register
def _saturated(done: Saturated, view: TableView) -> Card:
    zone = done.zone
    if zone.by_vehicle:
        area = f"on {zone.hex}" if zone.hex else "one hex"
        rule = "Anything in it or entering it defends. Holding it next round costs an action and the ammunition again."
    else:
        area = f"on {listed(map(str, zone.beaten))}" if zone.hex else f"{done.width} m wide"
        rule = "This round, whoever enters it, crosses it or acts exposed in it defends."
        rule += f" Leaving cover takes WIL against {nerve.threshold(view, zone)}."
    weapon = [f"{sentence(zone.weapon.name)} ×{zone.weapon.dm}", ammo_left(zone.weapon, done.ammo)]
    return Card(
        headline=f"{done.firer.name} saturates zone {zone.number}",
        lines=[f"{bold(f'Threshold {done.threshold}')}, {area}", *_caught_in(view, zone)],
        working=[
            " · ".join(filter(None, weapon)),
            attack_line(done.firer, done.check),
            _threshold_sum(rules_of(view), done),
            rule,
        ],
        controls=_controls(view, zone),
        accent=Accent.of(done.threshold),
        facts={"threshold": done.threshold, "rof": zone.rof, "ammo": done.ammo},
        drawing=last_shot(view, [zone.hex]) if zone.hex else None,
    )


@describe.register
def _previewed(plan: SaturationPlan, view: TableView) -> Card:
    barrage = plan.barrage
    headline = f"{plan.firer.name} saturates with the {barrage.weapon.name}"
    return Card(headline=headline, working=[f"ROF {barrage.rof}, for {barrage.shots} of its ammunition"])


@describe.register
def _zone_attack(attack: ZoneAttack, view: TableView) -> Card:
    blow, aftermath = attack.blow, attack.aftermath
    fire, name = f"Zone {attack.zone.number}", attack.piece.name + (" before acting" if attack.forestalls else "")
    if blow and aftermath:
        card = hit_card(f"{fire} hits {name}", aftermath, blow.damage, sums(blow))
    else:
        card = Card(headline=f"{fire} misses {name}", deeds=[Strike.on(attack.piece)], accent=Accent.SUCCESS)
    return card.but(
        working=[f"Zone threshold {bold(attack.threshold)}", defence_line(attack.piece, attack.defence), *card.working]
    )


@describe.register
def _nerve(tested: NerveTested, view: TableView) -> Card:
    outcome = "leaves cover" if tested.passed else "stays pinned in cover"
    roll = check_line(f"{tested.piece.name}: WIL", tested.check, tested.threshold)
    return Card(headline=f"{tested.piece.name} {outcome}", working=[roll], accent=Accent.of(tested.passed))


@describe.register
def _marked(marked: ZoneMarked, view: TableView) -> Card:
    state = "Under cover" if marked.covered else "Exposed"
    names = listed((piece.name for piece in marked.pieces), most=FEW)
    headline = f"{state} in zone {marked.zone.number}: {names}"
    rule = "Moving takes a Willpower test." if marked.covered else "The zone attacks them if they move or act."
    return Card(headline=headline, working=applying((not marked.zone.by_vehicle, rule)))


@describe.register
def _forestalled(forestalled: Forestalled, view: TableView) -> Card:
    return Card(["The order goes ahead after the defence."], headline=f"{forestalled.piece.name} acts under fire")


@describe.register
def _stopped(stopped: FireStopped, view: TableView) -> Card:
    return Card(["Nothing is spent."], headline=f"The fire on {stopped.piece.name} has stopped")
