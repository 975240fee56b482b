"""Stargrunt's prices, which are our own: by the rules' odds of the harm that a unit does and takes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from math import exp, prod
from typing import Any, get_args

import data
from rules.core.refusals import Refusal
from rules.engine.interfaces.outfitting import Outfitter, RulesKey
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.pieces import stock
from rules.stargrunt.combat.shot import Line, shot
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import MAX_SUPPORT, Squad
from rules.stargrunt.models.unit import ACTIONS, Missile, Quality, Unit
from rules.stargrunt.models.weapons import MOUNTED, SMALL_ARMS, SUPPORT
from rules.stargrunt.snipers.sniper import Sniper, SniperRifle

VALUES: Mapping[str, Any] = data.load("prices")["stargrunt"]
USUAL_QUALITY: Quality = "Regular"
_LASTING = ("dead", "captured", "hull", "immobilised")
_MOUNTS = ("weapon", "second_weapon")


class StargruntOutfitter(Outfitter[Unit]):
    """Prices for squads and vehicles."""

    game = "stargrunt"
    level_noun = "quality"
    said_apart = (
        *("quality", "small arms", "sniper rifle", "other arms", "support", "missile", "more weapons"),
        *("weapon", "weapon class", "second weapon", "second weapon class"),
    )

    def worth(self, key: RulesKey, piece: Unit, pilot: Unit | None) -> float:
        section, standard = key.rules.section(StargruntRules), _yardstick(VALUES["standard"])
        (offence, harm), usual = _measures(key, piece), _measures(RulesKey(), standard)
        least, weights = VALUES["least"], self.weights
        factors = (
            ((offence / usual[0] + least["offence"]) / (1 + least["offence"])) ** weights["offence"],
            ((harm / usual[1] + least["harm"]) / (1 + least["harm"])) ** -weights["toughness"],
            (piece.quality_die(section) / standard.quality_die(STOCK_RULES.section(StargruntRules)))
            ** weights["quality"],
            exp(weights["vehicle"]) if piece.driven else min(1, piece.figures / standard.figures) ** weights["figures"],
            *(1 + shares.get(str(getattr(piece, name, "")), 0) for name, shares in VALUES["kit"].items()),
        )
        artillery = VALUES["salvo"].get(piece.artillery, 0) * piece.salvo
        return float(VALUES["presence"] + (VALUES["points"] - VALUES["presence"]) * prod(factors) + artillery)

    def as_new(self, piece: Unit) -> Unit:
        return super().as_new(piece).dislodged().but(dummy=None, **{"aboard": None} if piece.riding else {})

    def worn(self, piece: Unit, fought: Unit) -> Unit:
        """Its wounded get well, and its nerve comes back."""
        return piece.but(**{name: value for name, value in fought if name in _LASTING})

    def lost_share(self, piece: Unit) -> float:
        immobilised = isinstance(piece, Afv) and piece.immobilised
        return max(1 - len(piece.fit) / piece.figures, immobilised * float(VALUES["immobilised"]))

    def on_offer(self, rules: HouseRules) -> Sequence[Unit]:
        own = {profile.piece.name for profile in rules.profiles}
        units = stock.profiles(rules, Unit).values()
        return [
            unit for unit in units if unit.fighting_strength and (unit.quality == USUAL_QUALITY or unit.name in own)
        ]

    def levels(self, rules: HouseRules, piece: Unit) -> Mapping[str, Unit]:
        """A stock profile's name begins with its quality, so that changes too."""
        known, kind = stock.profiles(rules, type(piece)), piece.profile.removeprefix(f"{piece.quality} ")
        names = {quality: f"{quality} {kind}" for quality in get_args(Quality)}
        return {
            quality: piece.but(quality=quality, profile=name if name in known else piece.profile)
            for quality, name in names.items()
        }

    def with_weapon(self, rules: HouseRules, piece: Unit) -> Mapping[str, Unit]:
        changes: dict[str, dict[str, object]] = {}
        if isinstance(piece, Sniper):
            others = (name for name in get_args(SniperRifle) if name != piece.sniper_rifle)
            return {name: piece.but(sniper_rifle=name) for name in others}
        if isinstance(piece, Squad):
            if len(piece.support) < min(MAX_SUPPORT, piece.figures):
                changes |= {name: {"support": (*piece.support, name)} for name in SUPPORT.stock}
            changes |= {name: {"small_arms": name} for name in SMALL_ARMS.stock if name != piece.small_arms}
        elif mount := next((mount for mount in _MOUNTS if getattr(piece, mount) == "none"), None):
            changes |= {name: {mount: name} for name in MOUNTED.stock if name != "none"}
        changes |= {f"{size} missile": {"missile": size} for size in get_args(Missile)[1:] if size != piece.missile}
        return {name: piece.but(**change) for name, change in changes.items()}

    def without_weapon(self, piece: Unit) -> Mapping[str, Unit]:
        return {name: piece.but(**change) for name, change in _removable(piece)}

    def weapons(self, rules: HouseRules, piece: Unit) -> Sequence[str]:
        rifles = piece.guns[:1] if isinstance(piece, Squad) else []
        return [*rifles, *(name for name, _ in _removable(piece))]


def _removable(piece: Unit) -> Iterator[tuple[str, dict[str, object]]]:
    """Each weapon's name, with the change that takes it off."""
    if isinstance(piece, Afv):
        for mount in _MOUNTS:
            if (weapon := getattr(piece, mount)) != "none":
                yield f"class {getattr(piece, f'{mount}_class')} {weapon}", {mount: "none"}
    for column in ("support", "other_arms", "more_weapons"):
        carried = getattr(piece, column, ())
        yield from ((weapon, {column: carried[:at] + carried[at + 1 :]}) for at, weapon in enumerate(carried))
    if piece.missile != "none":
        yield f"{piece.missile} missile", {"missile": "none"}


@cache
def _yardstick(name: str) -> Unit:
    return stock.profiles(STOCK_RULES, Unit)[name]


@lru_cache(maxsize=2048)
def _measures(key: RulesKey, unit: Unit) -> tuple[float, float]:
    """The share of an enemy that it puts out of action in a turn, and the share of it that an enemy does."""
    section, targets, firers = key.rules.section(StargruntRules), VALUES["targets"], VALUES["firers"]
    offence = sum(weight * _fire(section, unit, _yardstick(name)) for name, weight in targets.items())
    harm = sum(weight * _fire(section, _yardstick(name), unit) for name, weight in firers.items())
    return offence / sum(targets.values()), harm / sum(firers.values())


def _fire(rules: StargruntRules, firer: Unit, target: Unit) -> float:
    """Over all ranges and covers. Its second action is as often a move as a shot."""
    total = weights = 0.0
    for (inches, often), (cover, share) in product(VALUES["ranges"].items(), VALUES["covers"].items()):
        shots = list(_shots(rules, firer, target, Line(int(inches), cover)))
        pairs = (one + other / ACTIONS for (one, used), (other, more) in product(shots, shots) if not used & more)
        total += often * share * max((0, *(each for each, _ in shots), *pairs))
        weights += often * share
    return total / weights


def _shots(rules: StargruntRules, firer: Unit, target: Unit, line: Line) -> Iterator[tuple[float, set[str]]]:
    """The share of the target that each way of firing takes, with the weapons that it uses."""
    for weapon in (None, *firer.armament):
        with suppress(Refusal):
            fired = shot(rules, firer, target, line, weapon)
            odds, left = fired.odds, firer.missiles_left(rules) if fired.battery.is_guided else None
            share = (
                odds.damage if target.driven else odds.damage / target.figures + VALUES["suppression"] * odds.success
            )
            yield float(share) * (1 if left is None else min(1, left / VALUES["shots"])), set(fired.battery.weapons)
