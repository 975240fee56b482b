"""Heavy Gear's prices: a stock piece's threat value, the formula for what differs, and a factor for the crew."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import exp, log
from typing import get_args

from rules.engine.interfaces.outfitting import Outfitter, RulesKey
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.models.settings import defaults
from rules.engine.models.state import Table
from rules.engine.pieces import stock
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.infantry.squad import TROOPERS, Infantry
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.crew_quality import Crew
from rules.heavy_gear.models.fighter import MAX_WEAPONS, Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.prices.anchors import Anchor, Merits, PriceList
from rules.heavy_gear.prices.measures import VALUES, Measures, measures, yardstick
from rules.heavy_gear.units.adding import armoury
from rules.heavy_gear.units.equipment import told_apart, weapon_text

USUAL_CREW: Crew = "Qualified"
_FREE_LEVELS = 2  # of a skill of command, which a Qualified crew has too
_PASSING = ("threat", "empty", "mode", "hexes", "active_sensors", "ecm_state", "eccm_state", "obscurement")
_MOST_THREAT = 999_999  # that a card holds
_STOCK = RulesKey()


class HeavyGearOutfitter(Outfitter[Fighter]):
    """Prices for the tactical game."""

    game = "tactical"
    level_noun = "crew"
    said_apart = ("crew",)

    def worth(self, key: RulesKey, piece: Fighter, pilot: Fighter | None) -> float:
        crew: Crew = getattr(piece, "crew", USUAL_CREW)
        merits = self.merits(key, piece)
        listed = self.price_list(piece.kind, USUAL_CREW)
        price = listed.price(merits)
        if pilot or not listed.twin(merits):  # a design may hide a crew's weakness, or favour its gift
            listed = listed if pilot else self.price_list(piece.kind, crew)
            price = max(price, listed.price(self.merits(key, piece, crew, pilot)))
        price *= self._crew_factor(key, crew, pilot)
        if pilot:  # who can get out and fight
            price += max(0, self.worth(key, pilot, None) - self.worth(key, yardstick(pilot.stand_in), None))
        if isinstance(piece, Character):
            skills = self.values["skills"].items()
            price += sum(each * max(0, piece.skill(name).level - _FREE_LEVELS) for name, each in skills)
        return price

    def price_list(self, kind: str, crew: Crew) -> PriceList:
        """The stock pieces of that kind, by their merits with that crew."""
        return _price_list(self, kind, crew)

    def merits(self, key: RulesKey, piece: Fighter, crew: Crew = USUAL_CREW, pilot: Fighter | None = None) -> Merits:
        """Against the standard with the same pilot, or else the same crew."""
        own, weights = _measured(key, _crewed(piece, crew), pilot), self.weights
        offence = weights["offence"] * (_multiple(own, "offence") - _gain(key, crew, pilot, "offence"))
        toughness = -weights["toughness"] * (_multiple(own, "harm") - _gain(key, crew, pilot, "harm"))
        mobility, presence = weights["mobility"] * _multiple(own, "speed"), self.values["presence"]
        armor = weights["armor"] * _multiple(own, "armor")
        factor = exp(offence + toughness + max(0, armor) + mobility + own.kit)
        price = presence + (_threat(_standard()) - presence) * factor
        return Merits(price, offence, toughness, armor, mobility, own.kit)

    def _crew_factor(self, key: RulesKey, crew: Crew, pilot: Fighter | None) -> float:
        gain = _gain(key, crew, pilot, "offence") - _gain(key, crew, pilot, "harm")
        return exp(gain * self.weights["good_crew" if gain > 0 else "poor_crew"])

    def as_new(self, piece: Fighter) -> Fighter:
        fields = type(piece).model_fields
        return super().as_new(piece).but(**{name: fields[name].default for name in _PASSING if name in fields})

    def fielded(self, rules: HouseRules, piece: Fighter) -> Fighter:
        """With the threat value that it was paid for, by which strength is counted."""
        if "threat" not in type(piece).model_fields:
            return piece
        return piece.but(threat=min(_MOST_THREAT, self.price(rules, _crewed(piece, USUAL_CREW))))

    def worn(self, piece: Fighter, fought: Fighter) -> Fighter:
        """A squad's hurt troopers get well, and its fallen don't."""
        lasting = "fallen" if isinstance(piece, Infantry) else "wounds" if isinstance(piece, Character) else "damage"
        harm = {lasting: getattr(fought.after_combat(), lasting)}
        return piece.but(**harm, weapons=[weapon.reloaded() for weapon in fought.weapons])

    def lost_share(self, piece: Fighter) -> float:
        if isinstance(piece, Infantry):
            return len(piece.fallen) / TROOPERS
        if isinstance(piece, Character):
            return min(1, piece.wounds.penalty / piece.system_shock)
        if not isinstance(piece, Vehicle):
            return 0
        faults = sum(bool(value) for name, value in piece.damage if name != "armor")
        faults += sum(weapon != weapon.repaired() for weapon in piece.weapons)
        return min(1, piece.damage.armor / piece.armor + faults * float(self.values["fault"]))

    def on_offer(self, rules: HouseRules) -> Sequence[Fighter]:
        """Forces are for battles on the ground."""
        pieces = stock.profiles(rules, Fighter).values()
        return [piece for piece in pieces if not (isinstance(piece, Character) or piece.spaceborne)]

    def levels(self, rules: HouseRules, piece: Fighter) -> Mapping[str, Fighter]:
        return {crew: piece.but(crew=crew) for crew in get_args(Crew)} if hasattr(piece, "crew") else {}

    def with_weapon(self, rules: HouseRules, piece: Fighter) -> Mapping[str, Fighter]:
        listed = armoury(rules.section(HeavyGearRules), piece).values() if len(piece.weapons) < MAX_WEAPONS else ()
        return {weapon.name: piece.but(weapons=told_apart([*piece.weapons, weapon])) for weapon in listed}

    def without_weapon(self, piece: Fighter) -> Mapping[str, Fighter]:
        return {gone.name: piece.but(weapons=[it for it in piece.weapons if it is not gone]) for gone in piece.weapons}

    def weapons(self, rules: HouseRules, piece: Fighter) -> Sequence[str]:
        return [weapon_text(rules.section(HeavyGearRules), piece, weapon) for weapon in piece.weapons]


@cache
def _price_list(outfitter: HeavyGearOutfitter, kind: str, crew: Crew) -> PriceList:
    """Squads are left out, as the printed threat value is a fraction of what one is worth in these games."""
    pieces = (it for it in stock.profiles(STOCK_RULES, Fighter).values() if it.kind == kind and not it.massed)
    return PriceList(
        [Anchor(_threat(it), outfitter.merits(_STOCK, outfitter.plain(it), crew)) for it in pieces if _threat(it)]
    )


def _standard() -> Fighter:
    return yardstick(VALUES["standard"])


def _multiple(own: Measures, measure: str) -> float:
    """The logarithm of that measure as a multiple of the standard's."""
    least = VALUES["least"][measure]
    return log((getattr(own, measure) / getattr(_measured(_STOCK, _standard(), None), measure) + least) / (1 + least))


def _gain(key: RulesKey, crew: Crew, pilot: Fighter | None, measure: str) -> float:
    """The logarithm of what the pilot, or else the crew, multiplies that measure of the standard by."""
    crewed, usual = _measured(key, _crewed(_standard(), crew), pilot), _measured(key, _standard(), None)
    return _multiple(crewed, measure) - _multiple(usual, measure)


def _threat(piece: Fighter) -> int:
    return getattr(piece, "threat", None) or 0


def _crewed(piece: Fighter, crew: str) -> Fighter:
    return piece if getattr(piece, "crew", crew) == crew else piece.but(crew=crew)


@lru_cache(maxsize=2048)
def _measured(key: RulesKey, piece: Fighter, pilot: Fighter | None) -> Measures:
    rules, placed = key.rules, piece.but(id="piece", pilot="pilot") if pilot else piece.but(id="piece")
    pieces = {"piece": placed} | ({"pilot": pilot.but(id="pilot")} if pilot else {})
    return measures(placed, Table(game="tactical", rules=rules, settings=defaults("tactical", rules), pieces=pieces))
