"""How a hit and what came of it read, whatever caused the hit."""

from bot.replies.card import Card, CardButton
from bot.replies.markup import bold
from cogs.shared.dice import check_line, faces
from rules.core.text import signed
from rules.heavy_gear.damage.hits import EFFECTS, SCALE, Aftermath, Blow
from rules.heavy_gear.damage.systems import Wreckage
from rules.heavy_gear.damage.wounds import Injury
from rules.heavy_gear.movement.mount import DismountCommand
from rules.heavy_gear.movement.move import MoveCommand


def verdict(aftermath: Aftermath) -> str:
    """As in "Deep Wound to the left leg"."""
    if isinstance(aftermath, Wreckage):
        destroyed = aftermath.downed and aftermath.effect != "overkill"
        return EFFECTS[aftermath.effect] + (f", {aftermath.downed}" if destroyed else "")
    place = "" if aftermath.location == "torso" else f" to the {aftermath.location}"
    downed = f", {aftermath.downed}" if aftermath.downed and aftermath.effect != "death" else ""
    return f"{EFFECTS[aftermath.effect]}{place}{downed}"


def sums(blow: Blow) -> str:
    """As in "Margin 1 + 1 ROF, × 28 = 56"."""
    steps = [f"Margin {blow.won_by}", *(f"{signed(value)} {reason}" for value, reason in blow.adjustments)]
    steps += [f"held to {blow.cap} by the spotter"] * (blow.margin < blow.uncapped)
    steps += [f"+{blow.burst_margin} ROF"] * bool(blow.burst_margin)
    times = f"({blow.multiplier} + {blow.burst_multiplier} ROF)" if blow.burst_multiplier else blow.multiplier
    scale = "" if blow.by_vehicle == blow.on_vehicle else f" {'×' if blow.by_vehicle else '÷'} {SCALE} for scale"
    return f"{', '.join(steps)}, × {times}{scale} = {bold(blow.damage)}"


def details(aftermath: Aftermath, damage: str) -> Card:
    """`damage` says how much there was, and how it came to that."""
    if isinstance(aftermath, Injury):
        limits = " / ".join(map(str, aftermath.thresholds or ()))
        weighed = (
            f"{damage}, ignored: the limb is useless already" if aftermath.ignored else f"{damage} against {limits}"
        )
        limb = f" · {aftermath.location} {aftermath.limb}" if aftermath.limb else ""
        return Card([weighed + limb]).followed_by([_tests(aftermath)])
    armor, now = aftermath.armor, aftermath.vehicle.current_armor
    worn = f" · armor now {now}" if aftermath.effect in ("light", "heavy") else ""
    lines = [f"{damage} against {armor} / {2 * armor} / {3 * armor}{worn}"]
    lines += [f"System hit {faces(hit.faces)}: {bold(hit.what)}" for hit in aftermath.hits]
    pilots = (
        Card([f"{hurt.victim.name}: {bold(verdict(hurt))}"]).followed_by([_tests(hurt)]) for hurt in aftermath.pilot
    )
    pilot = aftermath.vehicle.pilot if aftermath.downed else None
    return Card(lines, [CardButton("Bail out", DismountCommand(character=f"#{pilot}"))] if pilot else []).followed_by(
        pilots
    )


def _tests(injury: Injury) -> Card:
    lines, knockdown, knockout = [], injury.knockdown, injury.knockout
    if knockdown:
        state = bold("Knocked down:") if knockdown.failed else "Upright:"
        lines.append(check_line(f"{state} AGI", knockdown.check, knockdown.threshold))
    if knockout:
        state = bold("Knocked out:") if knockout.failed else "Conscious:"
        lines.append(check_line(f"{state} Health", knockout.check, knockout.threshold))
    can_rise = knockdown and knockdown.failed and not injury.victim.out_of_action
    return Card(lines, [CardButton("Stand up", MoveCommand(piece=injury.victim.ref, prone=False))] if can_rise else [])
