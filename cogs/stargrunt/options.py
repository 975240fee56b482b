"""The options that Stargrunt's commands share."""

from collections.abc import Iterable

from discord.app_commands import Range, Transform

from cogs.shared.options import Pieces
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.movement.advance import MAX_INCHES

OwnUnit = Transform[str, Pieces(Unit, own=True)]
OwnSquad = Transform[str, Pieces(Squad, own=True)]
OwnAfv = Transform[str, Pieces(Afv, own=True)]
AnyUnit = Transform[str, Pieces(Unit)]
AnySquad = Transform[str, Pieces(Squad)]
AnyAfv = Transform[str, Pieces(Afv)]
Inches = Range[float, 0.0, float(MAX_INCHES)]


def extended(typed: str | None, items: Iterable[str]) -> list[str]:
    """Suggestions for a list with commas: what is typed so far, with each item that could come next."""
    *earlier, _ = (item.strip() for item in (typed or "").split(","))
    return [", ".join([*earlier, item]) for item in items]
