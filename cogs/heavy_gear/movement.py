"""/move, /mount and /dismount."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from cogs.heavy_gear.options import Amount, Obscurement
from cogs.heavy_gear.panel.captions import FIRE_FIRST
from cogs.heavy_gear.sheets import stance
from cogs.heavy_gear.situation import FEW
from cogs.shared.options import FacingName, Interaction, Pieces, PiecesOrSides, sends
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import MORE, MOVE, Caption, Offer, offer
from rules.core.text import counted, listed, signed
from rules.dice.silhouette import net
from rules.engine.view import TableView
from rules.heavy_gear.combat.defence import braced, defence
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import PACE_NAMES
from rules.heavy_gear.models.fighter import Cover, Fighter, OnFoot, Pace
from rules.heavy_gear.models.vehicle import Mode, Vehicle
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.movement.declaring import Move, Moved
from rules.heavy_gear.movement.mount import DismountCommand, MountCommand, Mounted
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import crew

_Rider = Transform[str, Pieces(OnFoot, own=True)]


class Moving(commands.Cog):
    """The /move, /mount and /dismount commands."""

    @app_commands.command()
    @app_commands.rename(press_on="press-on", hull_down="hull-down")
    @sends(MoveCommand)
    async def move(
        self,
        interaction: Interaction,
        piece: Transform[str, PiecesOrSides(Fighter, own=True)] | None = None,
        pace: Pace | None = None,
        hexes: Amount | None = None,
        mode: Mode | None = None,
        actions: Range[int, 1, 10] | None = None,
        evasive: bool | None = None,
        cover: Cover | None = None,
        obscurement: Obscurement | None = None,
        prone: bool | None = None,
        to: str | None = None,
        facing: FacingName | None = None,
        top: bool | None = None,
        reverse: bool = False,
        press_on: bool = False,
        hull_down: bool | None = None,
        preview: bool = False,
    ) -> None:
        """Heavy Gear: move a piece, and say what it declares for the round

        Args:
            piece: Who, if not your usual piece. A side, or names with commas, moves several
            pace: For a character
            hexes: For a vehicle or a squad: how far it moves
            mode: For a vehicle
            actions: How many it takes this round. Each after the first is a penalty to all
            evasive: Evade, or for a character take full defence. It takes every action
            cover: For a character
            obscurement: Of the place where it stands, such as woodland or a town
            prone: Drop prone, or with False stand up for an action
            to: On a map: a hex, or waypoints such as K7 M6
            facing: On a map: N, NE, SE, S, SW or NW. The default is the way it went
            top: On a map: go to top speed after this move, or with False drop back
            reverse: On a map: back up, more slowly
            press_on: Under fog: don't stop on seeing a new enemy
            hull_down: On a map: end behind cover for some MP, or with False come out
            preview: On a map: see the path, its cost and all that is in reach
        """

    @app_commands.command()
    @sends(MountCommand)
    async def mount(
        self, interaction: Interaction, vehicle: Transform[str, Pieces(Vehicle)], character: _Rider | None = None
    ) -> None:
        """Heavy Gear: put a character at the controls of a vehicle, or a squad in a carrier

        Args:
            vehicle: Which. A stock name adds one
            character: Which character or squad, if not your usual one
        """

    @app_commands.command()
    @sends(DismountCommand)
    async def dismount(self, interaction: Interaction, character: _Rider | None = None) -> None:
        """Heavy Gear: take a character out of their vehicle, or a squad out of its carrier

        Args:
            character: Which character or squad, if not your usual one
        """


def effect(piece: Fighter, view: TableView) -> str:
    """What all that it has declared comes to."""
    own = (
        None
        if (piece.turn.evasive and not sequence.actions_left(view, piece)) or not piece.is_steady
        else speeds.attacking(view, piece)[0] + sum(v for v, _ in multi_action_penalty(view, piece))
    )
    attempt = defence(view, piece)
    attempt = attempt and braced(view, piece, attempt)
    skill = crew.skill(view, piece, piece.defence_skill)
    defended = f", defence {signed(net(attempt.modifiers) - net(skill.modifiers))}" if attempt else ""
    return ("no attack" if own is None else f"attack {signed(own)}") + defended


@describe.register
def _moved(moved: Moved, view: TableView) -> Card:
    groups: dict[tuple[str, str], list[str]] = {}
    for piece in moved.pieces:
        stood = "stands up for an action, " if any(piece.id == other.id for other in moved.stood) else ""
        groups.setdefault((stood + stance(piece), effect(piece, view)), []).append(piece.name)
    cards = [
        Card(headline=f"{listed(names, most=FEW)}: {manner}", lines=[sentence(sums)])
        for (manner, sums), names in groups.items()
    ]
    if moved.pinned:
        pinned = listed((piece.name for piece in moved.pinned), most=FEW)
        cards.append(Card(headline=f"Pinned by saturation fire: {pinned}", accent=Accent.FAILURE))
    first, *others = cards or [Card()]
    return first.followed_by(others)


@describe.register
def _mounted(mounted: Mounted, view: TableView) -> Card:
    character, vehicle = mounted.character.name, mounted.vehicle.name
    if not mounted.aboard:
        return Card(headline=f"{character} leaves {vehicle}")
    wanted = ("Piloting", "Gunnery", "Information Warfare")
    unskilled = [name for name in wanted if not mounted.character.skill(name).level]
    return Card(
        headline=f"{character} pilots {vehicle}",
        lines=["It now acts for them, with their skills."],
        working=applying((unskilled, f"Unskilled in {listed(unskilled)}: /add skill changes that.")),
    )


@offer.register
def _move(move: Move, view: TableView) -> Offer:
    if move.pace and view.position(view.pieces[move.movers[0]]):
        topic = FIRE_FIRST
    elif move.hexes is not None or move.pace:
        topic = MOVE
    else:
        topic = "Cover and stance…" if move.cover or move.prone is not None else MORE
    return Offer(topic, lambda plan: Caption(_declaration(move, view)))


def _declaration(move: Move, view: TableView) -> str:
    unit = view.get(move.movers[0], Fighter)
    assert unit is not None
    if move.hexes is not None:
        mode = f" in {move.mode} mode" if move.mode else ""
        return counted(move.hexes, "hex", "hexes") + mode if move.hexes else "Stand still"
    if move.pace and view.position(unit):
        attack = speeds.attack_at(rules_of(view), move.pace).value
        return f"Declare a {move.pace} · attack at {signed(attack)}, then move"
    if move.pace:
        return sentence(PACE_NAMES[move.pace])
    if move.cover:
        return "Leave cover" if move.cover == "none" else f"Take {move.cover} cover"
    if move.actions:
        return f"Declare {move.actions} actions · each at {signed(sequence.haste(view, unit, move.actions))}"
    if move.evasive:
        return f"{'Evade' if unit.driven else 'Full defence'} · harder to hit, but takes every action"
    return "Drop prone" if move.prone else "Stand up · an action"
