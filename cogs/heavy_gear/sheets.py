"""What the sheets of Heavy Gear's pieces share."""

from abc import abstractmethod

from bot.replies.markup import bold, small, struck
from cogs.shared.sheets import Sheet, sheet_of
from cogs.shared.wording import applying, gauge
from rules.core.text import counted, signed
from rules.engine.view import TableView
from rules.heavy_gear.combat.weapons import multiplier
from rules.heavy_gear.command import points
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.units import crew
from rules.heavy_gear.units.crew import F


class FighterSheet(Sheet[F]):
    """The sheet of any of Heavy Gear's pieces."""

    @abstractmethod
    def manner(self) -> list[str]:
        """How it is moving, in a phrase or two."""


def stance(piece: Fighter) -> str:
    """How it is moving and what it has declared."""
    sheet = sheet_of(piece)
    assert isinstance(sheet, FighterSheet)
    parts = sheet.manner() + applying(
        (piece.obscurement, f"obscurement {piece.obscurement}"),
        (piece.turn.actions > 1, f"{piece.turn.actions} actions"),
    )
    return ", ".join(parts)


def marks(piece: Fighter) -> list[str]:
    return applying((piece.obscurement, f"obscurement {piece.obscurement}"), (piece.turn.tagged_by, "tagged"))


def ammo_left(weapon: Weapon, ammo: int | None) -> str:
    return "" if ammo is None else f"{counted(ammo, 'rocket' if weapon.rockets else 'shot')} left"


def weapon_lines(piece: Fighter, weapon: Weapon) -> list[str]:
    """Its name and ammunition, then its values in small print."""
    if weapon.destroyed:
        return [f"{struck(weapon.name)} destroyed"]
    unit = "m" if not piece.vehicle_scale else "hex" if weapon.range == 1 else "hexes"
    values = applying(
        (True, f"×{multiplier(piece, weapon)}"),
        (True, f"{weapon.range} {unit}" if weapon.range else "close"),
        (weapon.accuracy, f"accuracy {signed(weapon.accuracy)}"),
        (weapon.rof, f"ROF {weapon.rof}"),
        (weapon.area is not None, f"area effect {weapon.area}"),
        (weapon.radius, f"radius {weapon.radius} m"),
        (weapon.min_range, f"from {weapon.min_range} hexes"),
        (weapon.arc != "forward", f"{weapon.arc} arc"),
        (weapon.guided, "guided"),
        (weapon.indirect, "indirect"),
        (weapon.anti_infantry, "anti-infantry"),
        (weapon.penalty, f"damaged −{weapon.penalty}"),
    )
    name = bold(weapon.name)
    if weapon.capacity is not None:
        name = f"{gauge(weapon.ammo or 0, weapon.capacity)} {name} {weapon.ammo}/{weapon.capacity}"
    return [name, small(" · ".join(values))]


def round_so_far(piece: Fighter, view: TableView) -> list[str]:
    held, turn = crew.operator(view, piece), piece.turn
    spendable = sum(points.available(view, piece))
    facts = applying(
        (held.initiative is not None, f"initiative {held.initiative}"),
        (
            turn.actions_taken or turn.actions > 1,
            f"{turn.actions_taken} of {turn.actions + turn.bought_actions} actions used",
        ),
        (spendable, f"{counted(spendable, 'command point')} to spend"),
        (held.turn.bought_dice, f"{counted(held.turn.bought_dice, 'die', 'dice')} on the next roll"),
        (turn.braced, f"+{rules_of(view).command.defence_bonus} on the next defence"),
    )
    return [f"{bold('This round')} {', '.join(facts)}"] if facts else []
