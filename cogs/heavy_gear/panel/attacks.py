"""A panel's attacks, each with its odds."""

from bot.replies.card import Card
from cogs.heavy_gear.combat import defence_words
from cogs.shared.dice import whole_percent
from cogs.shared.wording import applying
from cogs.turns.choices import ATTACK, BUTTON, MAIN_BUTTON, Caption, caption, offered, prompt, topic
from rules.core.piece import Piece
from rules.core.text import counted, listed
from rules.engine.ground.placing import layout, standing
from rules.engine.ground.threats import points_of_interest
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import Attack, is_estimate
from rules.heavy_gear.combat.defending import Defend, Hazard
from rules.heavy_gear.combat.indirect import must_get_through
from rules.heavy_gear.combat.shelling import AttackHex
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.combat.snap import HoldFire, SnapFire
from rules.heavy_gear.combat.waiting import PendingDefence
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation.saturate import Saturate

SATURATE, SHELL, FIRE_FIRST = "Saturation fire…", "Fire at a hex…", "Fire, then move…"


@topic.register
def _attack_topic(attack: Attack, view: TableView) -> str:
    if attack.speed:
        return FIRE_FIRST
    return "Called shot…" if attack.location else "Walk a burst…" if attack.also else ATTACK


@caption.register
def _attack(attack: Attack, shot: Shot, view: TableView) -> Caption:
    targets = listed(each.target.name for each in (shot, *shot.walked))
    manner = [shot.weapon.name, *applying((shot.burst.rof, "burst"), (attack.indirect, "indirect"))]
    parts = [
        f"{targets}'s {attack.location}" if attack.location else targets,
        " ".join(manner),
        counted(shot.measured.hexes, "hex", "hexes") if shot.measured else shot.reach.name,
        *applying((attack.speed, f"at {attack.speed}")),
        f"{'~' * is_estimate(view, shot)}{whole_percent(prospects.hit_chance(view, shot))} to hit",
        *applying((shot.call and must_get_through(view, shot.call, shot.target.id), "if the call gets through")),
    ]
    return Caption(" · ".join(parts), prospects.of_shot(view, shot).share)


@topic.register
def _saturation_topic(fire: Saturate, view: TableView) -> str:
    return SATURATE


@topic.register
def _shelling_topic(fire: AttackHex, view: TableView) -> str:
    return SHELL


@caption.register(Saturate)
@caption.register(AttackHex)
def _at_a_hex(fire: Saturate | AttackHex, plan: object, view: TableView) -> Caption:
    firer = view.get(fire.firer if isinstance(fire, Saturate) else fire.attacker, Fighter)
    assert firer is not None
    weapon = firer.weapons[fire.weapon].name + (" indirect" if isinstance(fire, AttackHex) and fire.indirect else "")
    if fire.hex is None:
        return Caption(f"{firer.name} saturates with its {weapon}")
    beside = fire.beside if isinstance(fire, Saturate) else None
    there = [piece.name for piece, at in standing(view) if at.hex in (fire.hex, beside)]
    ground = listed(there) or layout(view).terrain.terrain_at(fire.hex)
    verb = "saturates" if isinstance(fire, Saturate) else "fires at"
    nearest = min(map(fire.hex.distance, points_of_interest(view, firer)))
    return Caption(
        f"{firer.name} {verb} {fire.hex}{f' and {beside}' if beside else ''} ({ground}) · {weapon}",
        len(there) - nearest - bool(beside) / 2,
    )


@prompt.register
def _snap_fire(chance: SnapFire, view: TableView, unit: Piece | None) -> Card:
    mover = view.pieces.get(chance.mover)
    return Card(
        [f"{mover.name if mover else 'An enemy'} is passing. A shot now takes an action."], headline="Snap fire"
    )


@prompt.register
def _defence(pending: PendingDefence, view: TableView, unit: Piece | None) -> Card:
    attacker = view.pieces.get(pending.attacker)
    name = attacker.name if attacker else "Something unseen"
    return Card(["Nothing is rolled until you answer."], headline=f"{name} attacks {view.pieces[pending.target].name}")


@prompt.register
def _hazard(hazard: Hazard, view: TableView, unit: Piece | None) -> Card:
    headline = f"{hazard.source} attacks {view.pieces[hazard.target].name}"
    return Card([f"The defence must reach {hazard.threshold}."], headline=headline)


offered(Defend, BUTTON, defence_words)
offered(HoldFire, MAIN_BUTTON, "Hold fire")
