"""A panel's attacks, each with its odds."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate

from bot.replies.card import Card
from cogs.heavy_gear.attacks.defence import defence_words
from cogs.shared.wording import applying
from cogs.turns.choices import ATTACK, BUTTON, MAIN_BUTTON, Caption, Offer, chance_to, offer, offered, prompt
from rules.core.piece import Piece
from rules.core.text import counted, listed
from rules.dice.chances import silhouette
from rules.engine.ground.placing import layout, standing
from rules.engine.ground.threats import points_of_interest
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import Attack, is_estimate
from rules.heavy_gear.combat.defence import braced, defence
from rules.heavy_gear.combat.defending import DefencePlan, Defend, Hazard
from rules.heavy_gear.combat.shelling import AttackHex, Shelling
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.combat.snap import HoldFire, SnapFire
from rules.heavy_gear.combat.waiting import PendingDefence
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation.saturate import Saturate, SaturationPlan
from rules.heavy_gear.sensors import lines, watching
from rules.heavy_gear.tactics import chances
from rules.map.hexes import Hex

SATURATE, SHELL, FIRE_FIRST = "Saturation fire…", "Fire at a hex…", "Fire, then move…"


@offer.register
def _attack(attack: Attack, view: TableView) -> Offer:
    topic = "Called shot…" if attack.location else "Walk a burst…" if attack.also else ATTACK
    if attack.indirect and _has_a_clear_line(attack, view):
        topic = "Indirect fire…"
    return Offer(FIRE_FIRST if attack.speed else topic, lambda shot: _shot(attack, shot, view))


def _has_a_clear_line(attack: Attack, view: TableView) -> bool:
    """If so, a spotter can add nothing to the direct shot."""
    firer, target = view.get(attack.attacker, Fighter), view.get(attack.target, Fighter)
    if not (firer and target and (line := lines.between(view, firer, target))):
        return False
    return not (line.blocker or line.between) and watching.sighting(view, firer, target) is not None


def _shot(attack: Attack, shot: Shot, view: TableView) -> Caption:
    targets = listed(each.target.name for each in (shot, *shot.walked))
    manner = [shot.weapon.name, *applying((shot.burst.rof, "burst"), (attack.indirect, "indirect"))]
    parts = [
        f"{targets}'s {attack.location}" if attack.location else targets,
        " ".join(manner),
        counted(shot.measured.hexes, "hex", "hexes") if shot.measured else shot.reach.name,
        *applying((attack.speed, f"at {attack.speed}")),
    ]
    called_in, about = chances.of_call(view, shot.call, shot.target.id), is_estimate(view, shot)
    expected = prospects.of_shot(view, shot)
    odds = [
        chance_to("hit", called_in * expected.hits, estimate=about),
        chance_to("knock out", called_in * expected.knocks_out, estimate=about),
        *applying((called_in < 1, "allowing for jamming")),
    ]
    if (spotter := shot.call and shot.call.spotter) and shot.target.id not in spotter.turn.observed:
        odds.append(f"uses {spotter.name}'s action")
    return Caption(" · ".join(parts), ", ".join(odds), called_in * expected.share)


@offer.register
def _saturation(fire: Saturate, view: TableView) -> Offer:
    def caption(plan: SaturationPlan) -> Caption:
        odds = likely("reach", fire.forecast(view, plan).chances)
        return _at_hexes(view, plan.firer, "saturates", plan.barrage.weapon.name, odds, fire.hex, fire.beside)

    return Offer(SATURATE, caption, given=f"{view.pieces[fire.firer].name} saturates {fire.hex or 'a zone'}")


def _shelling(fire: AttackHex, plan: Shelling, view: TableView) -> Caption:
    dice, _ = prospects.pool(view, plan.attacker, plan.attack)
    lands = chances.of_call(view, plan.call, str(fire.hex)) * (1 - silhouette(dice)[None])
    weapon = plan.weapon.name + " indirect" * fire.indirect
    return _at_hexes(view, plan.attacker, "fires at", weapon, chance_to("land there", lands), fire.hex)


def _at_hexes(view: TableView, firer: Fighter, verb: str, weapon: str, odds: str, *aims: Hex | None) -> Caption:
    if not (hexes := [place for place in aims if place]):
        return Caption(f"{firer.name} {verb} with its {weapon}", odds)
    there = [piece.name for piece, at in standing(view) if at.hex in hexes]
    ground = listed(there) or layout(view).terrain.terrain_at(hexes[0])
    merit = len(there) - min(map(hexes[0].distance, points_of_interest(view, firer))) - len(hexes) / 2
    return Caption(f"{firer.name} {verb} {listed(map(str, hexes))} ({ground}) · {weapon}", odds, merit, hexes[0])


def likely(verb: str, results: Mapping[str, Fraction], *, estimate: bool = False) -> str:
    """For a roll that sets a number: the highest of the results, which come lowest first, that it will likely reach."""
    at_least = zip(reversed(list(results)), accumulate(reversed(list(results.values()))), strict=True)
    result, chance = next(pair for pair in at_least if pair[1] >= 0.5)
    return chance_to(f"{verb} {result} or more", chance, estimate=estimate)


@prompt.register
def _snap_fire(chance: SnapFire, view: TableView, unit: Piece | None) -> Card:
    mover = view.pieces.get(chance.mover)
    return Card(
        [f"{mover.name if mover else 'An enemy'} is passing. You can fire now, for an action."], headline="Snap fire"
    )


def _defending(defend: Defend, plan: DefencePlan, view: TableView) -> Caption:
    """A view holds neither the attack's dice nor its arc, so the odds are of the defence alone, from the front."""
    words, target = defence_words(defend, view), plan.target.this_turn(braced=1) if plan.brace else plan.target
    if not (attempt := defence(view, target)):
        return Caption(words)
    dice = prospects.pool(view, target, braced(view, target, attempt), plan.stake)
    if isinstance(plan.pending, Hazard):
        odds = chance_to("escape it", prospects.chance_to_reach(dice, plan.pending.threshold), estimate=True)
    else:
        totals = sorted(prospects.totals(*dice).items())
        odds = likely("roll", {str(total): chance for total, chance in totals}, estimate=True)
    return Caption(words, odds)


@prompt.register
def _defence(pending: PendingDefence, view: TableView, unit: Piece | None) -> Card:
    attacker = view.pieces.get(pending.attacker)
    name = attacker.name if attacker else "Something unseen"
    return Card(["Nothing is rolled until you answer."], headline=f"{name} attacks {view.pieces[pending.target].name}")


@prompt.register
def _hazard(hazard: Hazard, view: TableView, unit: Piece | None) -> Card:
    headline = f"{hazard.source} attacks {view.pieces[hazard.target].name}"
    return Card([f"The defence must reach {hazard.threshold}."], headline=headline)


offered(AttackHex, SHELL, _shelling)
offered(Defend, BUTTON, _defending)
offered(HoldFire, MAIN_BUTTON, "Hold fire")
