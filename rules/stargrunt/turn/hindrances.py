"""What keeps a unit from acting, and the way out of each."""

from typing import Literal, NamedTuple, TypeAlias

from rules.core.text import counted
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Confidence, Unit

Deed: TypeAlias = Literal["move", "fire", "breach", "assault", "overrun", "dig in", "spot", "call fire"]

SQUAD_DEEDS: tuple[Deed, ...] = ("move", "fire", "breach", "assault")
AFV_DEEDS: tuple[Deed, ...] = ("move", "fire", "overrun")
STANDING_DEEDS: tuple[Deed, ...] = ("dig in", "spot", "call fire")
LOST_NERVE: dict[Confidence, tuple[Deed, ...]] = {
    "Broken": ("assault", "overrun"),
    "Routed": ("fire", "breach", "assault", "overrun"),
}


class Hindrance(NamedTuple):
    """A state that bars some deeds, and its cure."""

    state: str  # follows "while"
    bars: tuple[Deed, ...]
    way_out: str


def hindrances(unit: Unit) -> list[Hindrance]:
    """The most lasting comes first, so that nobody spends actions on a cure that won't be enough."""
    deeds = SQUAD_DEEDS if isinstance(unit, Squad) else AFV_DEEDS
    found = []
    if isinstance(unit, Squad) and unit.aboard:
        found.append(Hindrance("it is aboard a vehicle", (*deeds, *STANDING_DEEDS), "Get out with /squad disembark."))
    if unit.travelling:
        busy = (*deeds[1:], *STANDING_DEEDS)
        found.append(Hindrance("it is travelling", busy, "Reorganise with /squad travel."))
    if isinstance(unit, Afv) and unit.immobilised:
        found.append(Hindrance("it is immobilised", ("move", "overrun"), "That lasts for the game, but it can /fire."))
    if feared := tuple(deed for deed in deeds if deed in LOST_NERVE.get(unit.confidence, ())):
        found.append(Hindrance(f"it is {unit.confidence}", feared, "Restore its nerve with /squad rally."))
    if isinstance(unit, Afv) and unit.systems_out:
        found.append(Hindrance("its systems are out", deeds, "Try /squad repair."))
    if isinstance(unit, Squad) and unit.suppression:
        markers = counted(unit.suppression, "marker")
        found.append(Hindrance("it is suppressed", deeds, f"Remove its {markers} with /squad unsuppress."))
    return found
