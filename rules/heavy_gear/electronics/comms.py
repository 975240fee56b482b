"""/comms: getting a message through."""

from dataclasses import dataclass

from rules.core.refusals import Refusal
from rules.dice.silhouette import Check
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.command.leaders import commander
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.models.character import INFORMATION_WARFARE
from rules.heavy_gear.models.fighter import Fighter, Purpose
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import acting, crew
from rules.heavy_gear.units.checks import NO_STAKE, Stake, Staked, check, require_stake
from rules.heavy_gear.units.crew import Attempt


@dataclass(frozen=True)
class Transmission:
    sender: Vehicle
    purpose: Purpose
    ecm: int | None
    check: Check | None  # None when comms are open

    @property
    def through(self) -> bool:
        return self.check is None or self.check.total > (self.ecm or 0)


def attempt(table: Table, sender: Vehicle) -> Attempt:
    eccm = spectrum.interference(table, sender.side).eccm
    return crew.skill(table, sender, INFORMATION_WARFARE).plus((sender.rating("comms") or 0, "Comms"), (eccm, "ECCM"))


def transmit(scene: Scene, sender: Vehicle, purpose: Purpose, stake: Stake = NO_STAKE) -> Transmission:
    """The sender rolls if it must. That takes no action."""
    ecm = spectrum.interference(scene.table, sender.side).ecm
    if spectrum.open_comms(scene.table, sender):
        return Transmission(sender, purpose, ecm, None)
    return Transmission(sender, purpose, ecm, check(scene, "comms", sender, attempt(scene.table, sender), stake))


def needs_roll(table: Table, sender: Vehicle, piece: Fighter, purpose: Purpose) -> bool:
    """Whether a message for `piece`'s purpose must be rolled for."""
    passed = purpose != "support" and purpose in piece.turn.comms_passed
    return not (passed or spectrum.open_comms(table, sender))


def require_try(table: Table, sender: Vehicle, piece: Fighter, purpose: Purpose) -> None:
    tries = 1 if purpose == "points" else max(1, sequence.actions_allowed(piece))
    if piece.turn.comms_failed.count(purpose) >= tries and needs_roll(table, sender, piece, purpose):
        raise Refusal(f"{piece.name} has had its try at that this round. Wait for the next, or counter with /eccm.")


def contact(scene: Scene, sender: Vehicle, piece: Fighter, purpose: Purpose, stake: Stake = NO_STAKE) -> Transmission:
    """Transmit, and remember for the round how `piece` fared."""
    sent = transmit(scene, sender, purpose, stake)
    if sent.check:
        piece = scene.latest(piece)
        record = "comms_passed" if sent.through else "comms_failed"
        scene.put(piece.this_turn(**{record: (*getattr(piece.turn, record), purpose)}))
    return sent


class Communicate(Staked, tag="Communicate"):
    unit: str | None = None
    purpose: Purpose = "support"

    @property
    def command(self) -> str:
        return "comms"

    def run(self, scene: Scene) -> Transmission:
        unit = sender = acting.vehicle_with(scene, self.unit, "comms")
        if self.purpose == "points":
            sender = self._leader(scene.table, unit)
        require_try(scene.table, sender, unit, self.purpose)
        if not needs_roll(scene.table, sender, unit, self.purpose):
            return Transmission(sender, self.purpose, spectrum.interference(scene.table, unit.side).ecm, None)
        sequence.open_combat(scene)
        require_stake(scene, sender, attempt(scene.table, sender), self.stake)
        return contact(scene, sender, unit, self.purpose, self.stake)

    def _leader(self, table: Table, unit: Vehicle) -> Vehicle:
        if not sequence.by_leaders(table):
            raise Refusal("/cp give passes points, and makes its own comms roll if it needs one.")
        chief = commander(table, unit.side)
        if chief is None or chief.piece.id == unit.id:
            raise Refusal(f"{unit.name} leads its side, so needs no comms for points. Name the vehicle to reach.")
        return acting.require_system(chief.piece, "comms")
