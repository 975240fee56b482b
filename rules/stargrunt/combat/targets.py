"""The shots to offer a unit."""

from collections.abc import Iterator, Sequence

from rules.engine.view import TableView
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.weapons import MISSILE, MOUNTED, armament
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit

BANDS = 5  # the most at which fire can have any effect


def shots(view: TableView, unit: Unit, foes: Sequence[Unit]) -> Iterator[FireAt]:
    """Each way of firing at each foe. Where no map measures the range and the bot runs the game, at each band too."""
    singly = armament(unit)
    together = [None] if isinstance(unit, Squad) and unit.manned and unit.riflemen else []
    for foe in foes:
        armored = isinstance(foe, Afv) and foe.armor
        for weapon in singly if armored else (*together, *singly):
            shot = FireAt(shooter=unit.id, target=foe.id, weapon=weapon)
            if weapon == MISSILE or (view.position(unit) and view.position(foe)):
                yield shot
            elif view.kept:
                band = (
                    unit.quality_die
                    if isinstance(unit, Squad)
                    else MOUNTED["band"] * (foe.size if isinstance(foe, Afv) else 1)
                )
                yield from (shot.but(range=band * (bands + 1)) for bands in range(BANDS))
