"""Indirect fire: at a target that a spotter sees, or that is tagged."""

from dataclasses import dataclass

from rules.core.memo import memoised
from rules.core.refusals import Refusal
from rules.engine.action import CutShort
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.models.state import Table
from rules.heavy_gear.combat.aspect import aspect
from rules.heavy_gear.electronics import comms
from rules.heavy_gear.electronics.comms import Transmission
from rules.heavy_gear.ground import ground_under, line_to
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import Sighting
from rules.heavy_gear.models.fighter import AnyFighter, Fighter, Weapon
from rules.heavy_gear.sensors.watching import sighting
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew, readiness


@dataclass(frozen=True)
class Call:
    """A call for indirect fire, from a spotter or, with none, from a designator's tag."""

    spotter: AnyFighter | None = None
    sighting: Sighting | None = None


@dataclass(frozen=True)
class CallJammed(InSight):
    """A spotter's call didn't get through, so no shot was fired."""

    firer: Fighter
    sent: Transmission

    def named(self) -> Mentions:
        return self.firer, self.sent.sender


def homes(firer: Fighter, weapon: Weapon, target: Fighter) -> bool:
    """Whether the weapon can follow a tag to the target."""
    return weapon.guided and firer.side in target.turn.tagged_by


def forget_obscurement(ctx: ActionContext, mover: Fighter) -> None:
    """Detections last the round, but what lay between two pieces doesn't outlast a move."""
    sightings = battlefield(ctx.table).sightings
    kept = (seen.but(obscurement=None) if mover.id in (seen.spotter, seen.target) else seen for seen in sightings)
    change_battlefield(ctx, sightings=tuple(kept))


@memoised
def best_spotter(table: Table, firer: Fighter, target: Fighter) -> Fighter | None:
    """The friend that isn't hidden and gives the best odds: on a map the clearest line, then the highest value."""
    friends = [
        f for f in crew.units(table, firer.side) if f.id != firer.id and not (f.hidden or crew.disabled(table, f))
    ]
    calls = [Call(friend, seen) for friend in friends if (seen := sighting(table, friend, target))]
    line = line_to(table, firer, target)

    def worth(call: Call) -> tuple[bool, int, int]:
        value = call.sighting.value if call.sighting else 0
        if not (call.spotter and table.position(call.spotter)):
            return True, 0, value
        lie = aspect(rules_of(table), line, target, call.sighting)
        return (value > 0 and _can_call(table, call.spotter, target), lie.obscured(indirect=True).value, value)

    return max(calls, key=worth).spotter if calls else None


def _can_call(table: Table, spotter: Fighter, target: Fighter) -> bool:
    try:
        _require_call(table, spotter, target.id)
    except Refusal:
        return False
    return True


def _require_call(table: Table, spotter: Fighter, target: str) -> None:
    """Calling fire on a piece or hex takes an action and comms, once a round."""
    if target not in spotter.turn.observed:
        readiness.require_action(table, spotter)
        if spotter.by_radio:
            readiness.require_comms(spotter)
            comms.require_try(table, spotter, spotter, "observation")


def require_link(table: Table, spotter: Fighter, firer: Fighter, target: str) -> None:
    """The spotter must be able to make the call, and the firer to hear it."""
    _require_call(table, spotter, target)
    if firer.by_radio and target not in spotter.turn.observed:
        readiness.require_comms(firer)


@memoised
def arrange(table: Table, firer: Fighter, weapon: Weapon, target: Fighter, named: Fighter | None) -> Call:
    """A tag stands in for a spotter, for guided weapons only. A spotter who was `named` comes first."""
    if named and (named.side != firer.side or named.id == firer.id):
        raise Refusal(f"A spotter is another piece on {firer.name}'s side. Name one that has used /detect.")
    if named:
        crew.require_able(table, named)
    if not weapon.indirect:
        raise Refusal(f"{firer.name}'s {weapon.name} can't fire indirectly. Name a rocket pack or a launcher.")
    spotter = named or best_spotter(table, firer, target)
    seen = sighting(table, spotter, target) if spotter else None
    if homes(firer, weapon, target) and not (named and seen):
        return Call()
    if spotter is None or seen is None:
        who = f"{spotter.name} hasn't" if spotter else "No friend in plain view has"
        raise Refusal(f"{who} detected {target.name}. {ground_under(table, target).how_to_spot}")
    require_link(table, spotter, firer, target.id)
    return Call(spotter, seen)


def must_get_through(table: Table, call: Call, target: str) -> bool:
    """Whether jamming could yet stop the call, and with it the shot."""
    spotter = table.get(call.spotter.id, Fighter) if call.spotter and call.spotter.by_radio else None
    return bool(
        spotter and target not in spotter.turn.observed and comms.needs_roll(table, spotter, spotter, "observation")
    )


def call_in(ctx: ActionContext, call: Call, firer: Fighter, target: str) -> None:
    """The spotter's action and message, which serve every shot at that target this round."""
    spotter = ctx.latest(call.spotter) if call.spotter else None
    if spotter is None or target in spotter.turn.observed:
        return
    spotter = crew.reveal(ctx, spotter)
    sequence.count_action(ctx, spotter)
    if must_get_through(ctx.table, call, target):
        sent = comms.contact(ctx, spotter, spotter, "observation")
        if not sent.through:
            crew.reveal(ctx, firer)
            raise CutShort(CallJammed(firer, sent))
        ctx.tell(sent)
    spotter = ctx.latest(spotter)
    unused = tuple(purpose for purpose in spotter.turn.comms_passed if purpose != "observation")
    ctx.put(spotter.this_turn(observed=(*spotter.turn.observed, target), comms_passed=unused))
