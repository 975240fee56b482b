"""Ready-made squads and their weapons, and /add infantry."""

from collections.abc import Iterator

from rules.actions.adding import AddCommand
from rules.core.memo import memoised
from rules.core.piece import Piece
from rules.engine.context import ActionContext
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.infantry.squad import Infantry
from rules.heavy_gear.models.fighter import Weapon
from rules.heavy_gear.models.stock import STOCK, weapon_of, weapons_for
from rules.heavy_gear.units import equipment


@memoised
def squad_weapons(rules: HeavyGearRules) -> dict[str, Weapon]:
    listed = STOCK["squad_weapons"].items()
    return {name: weapon_of(name, rules.infantry.weapons[name], it | {"skill": "Gunnery"}) for name, it in listed}


weapons_for.register(Infantry, lambda squad, rules: squad_weapons(rules))


def squads(rules: HeavyGearRules) -> Iterator[Infantry]:
    for name, values in STOCK["squads"].items():
        weapons = [squad_weapons(rules)[weapon].but(troopers=count) for weapon, count in values["weapons"].items()]
        yield Infantry.model_validate(values | {"name": name, "weapons": weapons})


class AddInfantryCommand(AddCommand, tag="hg.add-infantry"):
    """/add infantry, as typed. With no weapons of its own, a squad has the first stock one's."""

    kind = Infantry
    long_fields = ("weapons",)

    weapons: str | None = None  # as in "8 assault rifles, 2 rockets"

    def outfit(self, ctx: ActionContext, piece: Piece) -> Piece:
        assert isinstance(piece, Infantry)
        rules = rules_of(ctx.table)
        if self.weapons is not None:
            return equipment.with_weapons(rules, piece, self.weapons)
        return piece if piece.profile else piece.but(weapons=next(squads(rules)).weapons)
