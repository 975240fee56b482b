"""/attack."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.replies.card import Card, CardButton, Control, describe
from bot.replies.markup import bold, code, player, small
from cogs.heavy_gear.hits import details, sums, verdict
from cogs.heavy_gear.options import AnyFighter, Distance, Obscurement, OwnFighter, PlacedFighter, Rating, WeaponName
from cogs.heavy_gear.sheets import ammo_left
from cogs.shared.dice import attempted, check_line
from cogs.shared.options import Interaction, Spend, play, staked
from rules.core.text import counted
from rules.dice.silhouette import Check
from rules.engine.view import TableView
from rules.heavy_gear.combat.attack import AttackCommand
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.combat.indirect import CallJammed
from rules.heavy_gear.combat.reload import Reload
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.combat.waiting import CalledOff, CancelAttack, Declared, Defend, PendingDefence
from rules.heavy_gear.command import points
from rules.heavy_gear.models.character import Location
from rules.heavy_gear.models.vehicle import Arc
from rules.heavy_gear.turn.acting import CutDown


class Attacking(commands.Cog):
    @app_commands.command()
    @staked
    async def attack(
        self,
        interaction: Interaction,
        target: AnyFighter,
        attacker: OwnFighter | None = None,
        weapon: WeaponName | None = None,
        range: Distance | None = None,
        burst: bool = False,
        location: Location | None = None,
        arc: Arc = "front",
        obscurement: Obscurement | None = None,
        modifier: Rating = 0,
        chips: Spend = 0,
        points: Spend = 0,
        spotter: PlacedFighter | None = None,
        indirect: bool = False,
        rof: Range[int, 1, 10] | None = None,
        preview: bool = False,
    ) -> None:
        """Heavy Gear: make an attack, with its defence, damage and ammunition

        Args:
            target: Who is attacked. A stock name adds one
            attacker: Who attacks, if not your usual piece
            weapon: The default is the first that fits
            range: Metres for a character, hexes for a vehicle, or a band such as medium
            burst: Fire at the weapon's full rate
            location: A called shot on a character
            arc: Which side of a vehicle is attacked
            obscurement: The total along the line of fire, if not just the target's own
            modifier: Anything else that helps or hinders
            spotter: Fire indirectly, at what this friend has detected
            indirect: Fire indirectly, by a tag or your side's best spotter
            rof: Fire a shorter burst, of this much ROF
            preview: See the odds first
        """
        request = AttackCommand(
            target=target,
            attacker=attacker,
            weapon=weapon,
            range=range,
            burst=burst,
            rof=rof,
            location=location,
            arc=arc,
            obscurement=obscurement,
            modifier=modifier,
            chips=chips,
            points=points,
            spotter=spotter,
            indirect=indirect,
            preview=preview,
        )
        await play(interaction, request)


def _line_of_fire(shot: Shot) -> str:
    manner = [shot.weapon.name] + ["burst"] * bool(shot.burst.rof)
    if shot.call:
        manner.append(f"called by {shot.call.spotter.name}" if shot.call.spotter else "guided by the tag")
    return f"{shot.attacker.name} → {shot.target.name}, {', '.join(manner)}"


def defence_line(defence: Check | None) -> str:
    return check_line("Defence", defence) if defence else f"Defence {bold(0)} · out of action"


def _outcome(attacked: Attacked) -> str:
    if attacked.aftermath:
        return f"Hit: {verdict(attacked.aftermath)}."
    if attacked.shot.call and attacked.margin:
        return f"Miss: it scatters {counted(-attacked.margin, 'hex', 'hexes')}."
    if attacked.attack.fumble:
        return "Miss: a fumble."
    return "Miss." if attacked.margin else "Miss: a draw."


@describe.register
def _attacked(attacked: Attacked, view: TableView) -> Card:
    shot, blow, aftermath = attacked.shot, attacked.blow, attacked.aftermath
    facts = {
        "attack": attacked.attack.total,
        "defence": attacked.defence.total if attacked.defence else 0,
        "margin": attacked.margin,
        "damage": blow.damage if blow else 0,
        "effect": aftermath.effect if aftermath else "miss",
        "ammo": attacked.ammo,
    }
    lines = [
        f"{bold(_outcome(attacked))} {_line_of_fire(shot)}",
        check_line("Attack", attacked.attack),
        defence_line(attacked.defence),
    ]
    hit = [details(aftermath, sums(blow))] if blow and aftermath else []
    buttons: list[Control] = []
    if attacked.ammo == 0:
        slot = [weapon.name for weapon in shot.attacker.weapons].index(shot.weapon.name)
        buttons.append(CardButton("Reload", Reload(piece=shot.attacker.id, weapon=slot)))
    left = ammo_left(shot.weapon, attacked.ammo)
    return Card(lines, facts=facts).followed_by([*hit, Card([left] if left else [], buttons)])


@describe.register
def _declared(declared: Declared, view: TableView) -> Card:
    shot = declared.shot
    chips, spendable = declared.means.chips, declared.means.points
    buttons = [CardButton("Defend", Defend(attack=declared.id), primary=True, once=True)]
    if chips:
        buttons.append(CardButton("Defend with a chip", Defend(attack=declared.id, chips=1), once=True))
    if spendable:
        label = "Defend with a point" if points.buys_dice(view) else "Defend at +2, for a point"
        buttons.append(CardButton(label, Defend(attack=declared.id, points=1), once=True))
    buttons.append(CardButton("Cancel", CancelAttack(attack=declared.id), once=True))
    lines = [
        f"{bold('Incoming!')} {_line_of_fire(shot)}",
        f"{player(view, shot.target.owner or '')}, how do you defend? Nothing is rolled until you answer.",
        small(f"{code('/settings name:auto-defend value:on')} stops me asking."),
    ]
    return Card(lines, buttons, {"waiting": True}, ping=shot.target.owner)


@describe.register
def _previewed(shot: Shot, view: TableView) -> Card:
    lines = [f"{bold('Odds:')} {_line_of_fire(shot)}", f"Attack: {attempted(shot.attack)}"]
    if shot.call and shot.call.sighting:
        lines.append(f"The spotter holds the margin to {shot.call.sighting.value}, and its call must get through.")
    return Card(lines)


@describe.register
def _pending(pending: PendingDefence, view: TableView) -> Card:
    attacker, target = view.pieces[pending.attacker], view.pieces[pending.target]
    buttons = [
        CardButton(f"Defend {target.name}", Defend(attack=pending.id)),
        CardButton(f"Cancel {attacker.name}'s attack", CancelAttack(attack=pending.id)),
    ]
    return Card([f"Waiting for a defence: {attacker.name} → {target.name}"], buttons)


@describe.register
def _called_off(off: CalledOff, view: TableView) -> Card:
    why = f" {off.why}." if off.why else ""
    return Card([f"{bold(f'{off.attacker.name} holds fire')} against {off.target.name}.{why} Nothing is spent."])


@describe.register
def _cut_down(cut: CutDown, view: TableView) -> Card:
    return Card([bold(f"{cut.piece.name} is cut down by saturation fire before acting.")])


@describe.register
def _call_jammed(jammed: CallJammed, view: TableView) -> Card:
    headline = bold(f"No shot: {jammed.firer.name} never hears the call.")
    return Card([headline]).followed_by([describe(jammed.sent, view)])
