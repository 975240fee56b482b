"""What others can see of a Stargrunt unit."""

from rules.core.memo import memoised
from rules.core.piece import Piece
from rules.engine.models.house_rules import HouseRules
from rules.engine.pieces import stock
from rules.stargrunt.models.unit import Unit

# Plain to the eye, or marked beside the figures. A field that isn't named here is its owner's secret.
_OPEN = {
    *Piece.model_fields,
    *("kind", "quality", "lv", "original_lv", "command", "confidence", "fatigue", "suppression", "panicked"),
    *("figures", "leader", "wounded", "stabilised", "dead", "captured", "evacuated", "fled", "body_armor", "terror"),
    *("cover", "in_position", "defences", "travelling", "aboard", "fast", "encumbered"),
    *("size", "armor", "mobility", "amphibious", "hull", "holed_by_class", "immobilised", "systems_out"),
    *("turn", "fired_on", "fired_on_by", "panic_tested", "proven", "patients", "elated", "engineer"),
}


@memoised
def from_outside(unit: Unit, rules: HouseRules) -> Unit:
    """The unit with its stock profile's weapons, kit and motivation in place of its own."""
    assumed = stock.profiles(rules, type(unit)).get(unit.profile) or type(unit).checked(name=unit.name)
    return assumed.but(**{field: value for field, value in unit if field in _OPEN})
