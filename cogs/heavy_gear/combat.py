"""/attack."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, Control, describe
from bot.replies.markup import bold, code, player
from cogs.heavy_gear.hits import hit_card, sums
from cogs.heavy_gear.options import AnyFighter, Distance, Obscurement, OwnFighter, PlacedFighter, Rating, WeaponName
from cogs.heavy_gear.sheets import ammo_left
from cogs.shared.dice import attempted, check_line
from cogs.shared.options import Interaction, Spend, play, staked
from cogs.shared.wording import applying, sentence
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
    """The /attack command."""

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


def _manner(shot: Shot) -> str:
    """As in "LAC, burst, called by Cheetah 1"."""
    manner = [sentence(shot.weapon.name), *applying((shot.burst.rof, "burst"))]
    if shot.call:
        manner.append(f"called by {shot.call.spotter.name}" if shot.call.spotter else "guided by the tag")
    return ", ".join(manner)


def defence_line(defence: Check | None) -> str:
    return check_line("Defence", defence) if defence else f"Defence {bold(0)} · out of action"


def _miss(attacked: Attacked) -> str:
    missed = f"{attacked.shot.attacker.name} misses {attacked.shot.target.name}"
    if attacked.shot.call and attacked.margin:
        return f"{missed}: it scatters {counted(-attacked.margin, 'hex', 'hexes')}"
    if attacked.attack.fumble:
        return f"{missed}: a fumble"
    return missed if attacked.margin else f"{missed}: a draw"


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
    if blow and aftermath:
        card = hit_card(f"{shot.attacker.name} hits {shot.target.name}", aftermath, blow.damage, sums(blow))
    else:
        card = Card(headline=_miss(attacked), accent=Accent.FAILURE)
    weapon = " · ".join(filter(None, [_manner(shot), ammo_left(shot.weapon, attacked.ammo)]))
    rolls = [weapon, check_line("Attack", attacked.attack), defence_line(attacked.defence)]
    buttons: list[Control] = []
    if attacked.ammo == 0:
        slot = [weapon.name for weapon in shot.attacker.weapons].index(shot.weapon.name)
        buttons.append(CardButton("Reload", Reload(piece=shot.attacker.id, weapon=slot), primary=True))
    return card.but(working=[*rolls, *card.working], controls=[*card.controls, *buttons], facts=facts)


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
    return Card(
        headline=f"{shot.attacker.name} attacks {shot.target.name}",
        lines=[f"{player(view, shot.target.owner or '')}, how do you defend?"],
        working=[
            f"{_manner(shot)}. Nothing is rolled until you answer.",
            f"The {code('auto-defend')} setting stops me asking.",
        ],
        controls=buttons,
        accent=Accent.WAITING,
        facts={"waiting": True},
        ping=shot.target.owner,
    )


@describe.register
def _previewed(shot: Shot, view: TableView) -> Card:
    lines = [_manner(shot), f"Attack: {attempted(shot.attack)}"]
    if shot.call and shot.call.sighting:
        lines.append(f"The spotter holds the margin to {shot.call.sighting.value}, and its call must get through.")
    return Card(headline=f"{shot.attacker.name} attacks {shot.target.name}", working=lines)


@describe.register
def _pending(pending: PendingDefence, view: TableView) -> Card:
    attacker, target = view.pieces[pending.attacker], view.pieces[pending.target]
    buttons = [
        CardButton(f"Defend {target.name}", Defend(attack=pending.id)),
        CardButton(f"Cancel {attacker.name}'s attack", CancelAttack(attack=pending.id)),
    ]
    return Card([f"{bold('Waiting for a defence:')} {attacker.name} → {target.name}"], buttons, accent=Accent.WAITING)


@describe.register
def _called_off(off: CalledOff, view: TableView) -> Card:
    headline, why = f"{off.attacker.name} holds fire against {off.target.name}", f"{off.why}. " if off.why else ""
    return Card([f"{why}Nothing is spent."], headline=headline, accent=Accent.FAILURE)


@describe.register
def _cut_down(cut: CutDown, view: TableView) -> Card:
    return Card(headline=f"{cut.piece.name} is cut down by saturation fire before acting", accent=Accent.LOSS)


@describe.register
def _call_jammed(jammed: CallJammed, view: TableView) -> Card:
    headline = f"No shot: {jammed.firer.name} never hears the call"
    return Card(headline=headline, accent=Accent.FAILURE).followed_by([describe(jammed.sent, view)])
