"""/saturate."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, Control, Menu, describe
from bot.replies.markup import bold
from cogs.heavy_gear.attacks.combat import attack_line
from cogs.heavy_gear.attacks.hits import share
from cogs.heavy_gear.options import Distance, OwnFighter, Rating, WeaponName
from cogs.heavy_gear.panel.captions import at_hexes, likely
from cogs.heavy_gear.sheets import ammo_left
from cogs.heavy_gear.situation import FEW
from cogs.shared.map_picture import last_shot
from cogs.shared.options import Interaction, Spend, sends, staked
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import Caption, Offer, offer
from rules.core.text import listed
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.saturation import nerve
from rules.heavy_gear.saturation.crossing import EnterZoneCommand, LeaveCoverCommand, MarkZoneCommand
from rules.heavy_gear.saturation.holding import LiftZoneCommand
from rules.heavy_gear.saturation.saturate import Saturate, SaturateCommand, Saturated, SaturationPlan
from rules.heavy_gear.units import crew


class Saturating(commands.Cog):
    """The /saturate command."""

    @app_commands.command()
    @staked
    @sends(SaturateCommand)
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


@offer.register
def _saturation(fire: Saturate, view: TableView) -> Offer:
    def caption(plan: SaturationPlan) -> Caption:
        odds = likely("reach", fire.forecast(view, plan).chances)
        return at_hexes(view, plan.firer, "saturates", plan.barrage.weapon.name, odds, fire.hex, fire.beside)

    return Offer("Saturation fire…", caption, given=f"{view.pieces[fire.firer].name} saturates {fire.hex or 'a zone'}")
