"""How a hit and what came of it read, whatever caused the hit."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from typing import NamedTuple

from bot.replies.card import Accent, Card, CardButton
from bot.replies.deeds import Harm, Strike
from bot.replies.markup import bold
from cogs.shared.dice import check_line, faces, modifiers
from cogs.shared.wording import applying, sentence
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.damage.hits import EFFECTS, Blow
from rules.heavy_gear.damage.systems import Wreckage
from rules.heavy_gear.damage.wounds import Injury
from rules.heavy_gear.movement.mount import DismountCommand
from rules.heavy_gear.movement.move import MoveCommand


class Telling(NamedTuple):
    """How one kind of fighter's aftermath reads."""

    verdict: str  # as in "Deep Wound to the left leg", or "Overkill, destroyed"
    against: str  # what the damage was weighed against
    particulars: Sequence[Card]


@singledispatch
def telling(aftermath: Aftermath) -> Telling:
    raise TypeError(f"nothing tells of {type(aftermath).__name__}")


@telling.register
def _wounded(injury: Injury) -> Telling:
    verdict = _verdict(injury, "" if injury.location == "torso" else f" to the {injury.location}")
    against = _against(injury.thresholds or (), "Flesh, Deep, Death")
    return Telling(
        verdict, "is ignored, as the limb is useless already" if injury.ignored else against, [_injury(injury)]
    )


@telling.register
def _wrecked(wreckage: Wreckage) -> Telling:
    return Telling(
        _verdict(wreckage), _against(wreckage.thresholds, "Light, Heavy, Overkill"), list(_wreckage(wreckage))
    )


def _verdict(aftermath: Aftermath, place: str = "") -> str:
    effect = "no damage" if aftermath.effect == "none" else EFFECTS[aftermath.effect]
    downed = f", {aftermath.downed}" if aftermath.downed and aftermath.effect != "death" else ""
    return f"{effect}{place}{downed}"


def _against(thresholds: Sequence[int], steps: str) -> str:
    return f"against {' / '.join(map(str, thresholds))} ({steps})"


def share(percent: int) -> str:
    return "half" if percent == 50 else f"{percent}%"


def sums(blow: Blow) -> str:
    """As in "margin 1, +1 ROF, × 28"."""
    steps = [f"margin {blow.won_by}", *modifiers(blow.adjustments)]
    steps += applying(
        (blow.margin < blow.uncapped, f"held to {blow.cap} by the spotter"),
        (blow.burst_margin, f"+{blow.burst_margin} ROF"),
    )
    times = f"({blow.multiplier} + {blow.burst_multiplier} ROF)" if blow.burst_multiplier else blow.multiplier
    scale = "" if blow.by_vehicle == blow.on_vehicle else f" {'×' if blow.by_vehicle else '÷'} {blow.scale} for scale"
    return f"{', '.join(steps)}, × {times}{scale}"


def hit_card(headline: str, aftermath: Aftermath, damage: int, how: str = "") -> Card:
    """A hit, headed by its verdict. `how` says how the damage came to that."""
    told = telling(aftermath)
    weighed = " · ".join(filter(None, [f"Damage {bold(damage)} {told.against}", how]))
    accent = Accent.LOSS if aftermath.downed else Accent.FAILURE if aftermath.effect == "none" else Accent.HARM
    harm: Harm = "out" if aftermath.downed else "none" if aftermath.effect == "none" else "hurt"
    strike = Strike.on(aftermath.piece, harm)
    card = Card(headline=f"{headline}: {told.verdict}", working=[weighed], deeds=[strike], accent=accent)
    return card.followed_by(told.particulars)


def _wreckage(wreckage: Wreckage) -> Iterator[Card]:
    vehicle = wreckage.vehicle
    if wreckage.effect in ("light", "heavy") and not wreckage.downed:
        yield Card([f"Armor {wreckage.armor - wreckage.reinforcement} → {bold(vehicle.current_armor)}"])
    if wreckage.hits:
        rolls = [f"System hit {faces(hit.faces)}: {hit.what}" for hit in wreckage.hits]
        yield Card([sentence(" · ".join(hit.what for hit in wreckage.hits))], working=rolls)
    for hurt in wreckage.pilot:
        yield Card([f"{hurt.victim.name}: {bold(telling(hurt).verdict)}"]).followed_by([_injury(hurt)])
    if vehicle.pilot and wreckage.downed:
        yield Card(controls=[CardButton("Bail out", DismountCommand(character=f"#{vehicle.pilot}"))])


def _injury(injury: Injury) -> Card:
    knockdown, knockout, tests = injury.knockdown, injury.knockout, []
    if knockdown:
        state = "is knocked down" if knockdown.failed else "stays upright"
        tests.append(check_line(f"{injury.victim.name} {state}: AGI", knockdown.check, knockdown.threshold))
    if knockout:
        state = "is knocked out" if knockout.failed else "stays conscious"
        tests.append(check_line(f"{injury.victim.name} {state}: Health", knockout.check, knockout.threshold))
    floored = knockdown and knockdown.failed and not injury.victim.out_of_action
    changes = applying((injury.limb, f"{injury.location} {injury.limb}"), (floored, "knocked down"))
    buttons = (
        [CardButton("Stand up", MoveCommand(piece=injury.victim.ref, prone=False), primary=True, free_turns=True)]
        if floored
        else []
    )
    return Card([sentence(change) for change in changes], buttons, working=tests)
